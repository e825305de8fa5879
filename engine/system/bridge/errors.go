package bridge

import (
	"errors"
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/engine/vm"
)

// Reason is an error in the words of C's strerror, which differ from Go's by their first letter.
func Reason(err error) string {
	errno, isErrno := errors.AsType[unix.Errno](err)
	if !isErrno {
		return err.Error()
	}
	text := errno.Error()
	return strings.ToUpper(text[:1]) + text[1:]
}

// Errno is the number of an error, or EIO if it has none.
func Errno(err error) unix.Errno {
	if errno, isErrno := errors.AsType[unix.Errno](err); isErrno || err == nil {
		return errno
	}
	return unix.EIO
}

// Exception describes err as an exception of a class. It is nil if err is.
func Exception(class string, err error) error {
	if err == nil {
		return nil
	}
	return vm.Throw(class, "%s", Reason(err))
}

// IOException is Exception for java.io.IOException.
func IOException(err error) error { return Exception("java/io/IOException", err) }

// OfDatagrams reports an ICMP refusal as the library expects, and leaves the other errors to a function.
func OfDatagrams(others func(error) error) func(error) error {
	return func(err error) error {
		if errors.Is(err, unix.ECONNREFUSED) {
			return vm.Throw("java/net/PortUnreachableException", "")
		}
		return others(err)
	}
}
