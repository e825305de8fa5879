// Package classfile reads class files (JVMS chapter 4) in place.
//
// Strings are modified UTF-8 and point into the bytes given to Parse, which must stay alive and unchanged.
// Attributes are decoded on demand. No accessor panics: a wrong index or a damaged attribute gives zero values.
package classfile

import (
	"fmt"
	"sync/atomic"
)

// The major versions at which the format changed.
const (
	Java1  = 45
	Java4  = 48
	Java5  = 49
	Java6  = 50
	Java7  = 51
	Java8  = 52
	Java9  = 53
	Java11 = 55
	Java12 = 56
	Java16 = 60
	Java17 = 61
	Java25 = 69
)

// ObjectName names the root of the class hierarchy.
const ObjectName = "java/lang/Object"

// The Java errors that a FormatError stands for.
const (
	ClassFormatError             = "java/lang/ClassFormatError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	VerifyError                  = "java/lang/VerifyError"
)

// FormatError is the reason for refusing a class, and the Java error to throw for it.
type FormatError struct {
	Class   string
	Message string
}

func (e *FormatError) Error() string { return e.Class + ": " + e.Message }

func refusal(class, format string, args ...any) *FormatError {
	return &FormatError{Class: class, Message: fmt.Sprintf(format, args...)}
}

// File is a parsed class file. It is safe for concurrent use.
type File struct {
	Minor, Major    uint16
	Pool            Pool
	Flags           Flags
	ThisIndex       uint16
	Name, Super     string // Super is empty for java/lang/Object
	Interfaces      []string
	Fields, Methods []Member
	Attributes      Attributes

	bootstraps atomic.Pointer[[]bootstrap]
}

// Bytes is what f was parsed from.
func (f *File) Bytes() []byte { return f.Pool.data }

// Member is a field, a method or a record component.
type Member struct {
	Flags            Flags
	Name, Descriptor string
	Attributes       Attributes
}
