package channels

import (
	"errors"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// transferNatives are the reads and writes of a dispatcher. The dispatchers differ only in their exceptions.
func (c *Channels) transferNatives(exception func(error) error) []vm.Native {
	return []vm.Native{
		vm.Func3("read0", func(t *vm.Thread, file heap.Ref, at bridge.Address, length int32) (int32, error) {
			n, err := c.outside(t, file, func(caller descriptor.Caller, fd descriptor.FD) (int, error) {
				return c.Table.Read(caller, fd, bridge.Memory(at, length))
			})
			return bridge.Status[int32](orEOF(n), err, exception)
		}),
		vm.Func3("write0", func(t *vm.Thread, file heap.Ref, at bridge.Address, length int32) (int32, error) {
			n, err := c.outside(t, file, func(caller descriptor.Caller, fd descriptor.FD) (int, error) {
				return partly(c.Table.Write(caller, fd, bridge.Memory(at, length)))
			})
			return bridge.Status[int32](n, err, exception)
		}),
		vm.Func3("readv0", func(t *vm.Thread, file heap.Ref, at bridge.Address, count int32) (int64, error) {
			n, err := bridge.Call(t, c.Table, file, unix.POLLIN, func(host int) (int, error) { return unix.Readv(host, vectors(at, count)) })
			return bridge.Status[int64](orEOF(n), err, exception)
		}),
		vm.Func3("writev0", func(t *vm.Thread, file heap.Ref, at bridge.Address, count int32) (int64, error) {
			n, err := c.outside(t, file, func(caller descriptor.Caller, fd descriptor.FD) (int, error) {
				return partly(c.Table.WriteAll(caller, fd, vectors(at, count)))
			})
			return bridge.Status[int64](n, err, exception)
		}),
	}
}

func (c *Channels) outside(t *vm.Thread, file heap.Ref, do func(descriptor.Caller, descriptor.FD) (int, error)) (int, error) {
	fd := bridge.Number(t, file)
	return bridge.Outside(t, func() (int, error) { return do(bridge.Caller(t), fd) })
}

func orEOF(n int) int {
	if n == 0 {
		return bridge.EOF
	}
	return n
}

// partly reports what was written before an error, which the next write will meet again.
func partly(n int, err error) (int, error) {
	if n > 0 {
		return n, nil
	}
	return 0, err
}

// vectors views an array of struct iovec.
func vectors(at bridge.Address, count int32) [][]byte {
	views := make([][]byte, count)
	for i := range views {
		vector := bridge.At[[2]int64](at + bridge.Address(i)*unix.SizeofIovec)
		views[i] = bridge.Memory(vector[0], int32(vector[1]))
	}
	return views
}

func streamException(err error) error {
	if errors.Is(err, unix.ECONNRESET) {
		return vm.Throw("sun/net/ConnectionResetException", "Connection reset")
	}
	return bridge.IOException(err)
}
