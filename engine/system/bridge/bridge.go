// Package bridge holds what the natives of package system share: blocking calls, exceptions
// from errno, and access to arrays, native memory and FileDescriptor objects.
package bridge

import (
	"errors"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// Outside makes a call that may block and that leaves the heap alone. It is a safepoint.
func Outside[T any](t *vm.Thread, call func() (T, error)) (result T, err error) {
	t.Outside(func() { result, err = call() })
	return result, err
}

// Syscall is Outside for a system call, which it repeats if a signal interrupts it.
func Syscall(t *vm.Thread, call func() error) (err error) {
	t.Outside(func() {
		for err = call(); errors.Is(err, unix.EINTR); {
			err = call()
		}
	})
	return err
}

// Caller names a thread to the descriptor table.
func Caller(t *vm.Thread) descriptor.Caller { return descriptor.Caller(t.Token()) }

// Number reads a java.io.FileDescriptor.
func Number(t *vm.Thread, fileDescriptor heap.Ref) descriptor.FD {
	if fileDescriptor == heap.Null {
		return -1
	}
	return vm.Field[int32](t, fileDescriptor, "fd")
}

// Call is descriptor.Table.Call for a FileDescriptor. It is a safepoint.
func Call(t *vm.Thread, table *descriptor.Table, file heap.Ref, events int16, syscall func(host int) (int, error)) (int, error) {
	fd := Number(t, file)
	return Outside(t, func() (int, error) { return table.Call(Caller(t), fd, events, syscall) })
}

// Close releases a descriptor, unless it is -1. It is a safepoint.
func Close(t *vm.Thread, table *descriptor.Table, fd descriptor.FD) (err error) {
	if fd != -1 {
		t.Outside(func() { err = table.Release(fd) })
	}
	return IOException(err)
}
