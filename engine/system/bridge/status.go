package bridge

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// The results that sun.nio.ch.IOStatus names.
const (
	EOF             = -1
	Unavailable     = -2
	Interrupted     = -3
	UnsupportedCase = -6
)

// Status turns the outcome of a descriptor.Table call into a count, an IOStatus, or an exception.
func Status[R int32 | int64](n int, err error, exception func(error) error) (R, error) {
	switch {
	case err == nil:
		return R(n), nil
	case errors.Is(err, unix.EAGAIN):
		return Unavailable, nil
	case errors.Is(err, unix.EINTR):
		return Interrupted, nil
	}
	return 0, exception(err)
}

// Millis is a timeout as the library gives it. A negative one never passes.
func Millis[T int32 | int64](n T) time.Duration {
	const century = 100 * 365 * 24 * 3600 * 1000 // more would overflow
	return time.Duration(min(int64(n), century)) * time.Millisecond
}
