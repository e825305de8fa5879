package classloader

import (
	"errors"
	"fmt"
	"strings"

	"actorjvm/classloader/classfile"
)

// Error is a Java exception that is yet to be made. The engine throws it.
type Error struct {
	Class   string // internal name
	Message string // modified UTF-8; empty for none
	// Wraps makes the thread's pending exception the cause.
	Wraps bool
	// Cause, if set, is made too, and becomes the cause.
	Cause *Error
}

func (e *Error) Error() string {
	if e.Message == "" {
		return Dotted(e.Class)
	}
	return Dotted(e.Class) + ": " + e.Message
}

// Throw describes an exception. A class name with no package is in java.lang.
func Throw(class, format string, args ...any) *Error {
	if !strings.Contains(class, "/") {
		class = "java/lang/" + class
	}
	return &Error{Class: class, Message: fmt.Sprintf(format, args...)}
}

// asError turns the parser's and the verifier's complaints into exceptions.
func asError(err error) error {
	if format, ok := errors.AsType[*classfile.FormatError](err); ok {
		return &Error{Class: format.Class, Message: format.Message}
	}
	return err
}
