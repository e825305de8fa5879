package channels

import (
	"errors"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func (c *Channels) mapFile(t *vm.Thread, file heap.Ref, mode int32, position, length int64, synchronous bool) (bridge.Address, error) {
	const readOnly, private = 0, 2 // as FileChannelImpl names them
	protection, flags := unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED
	switch mode {
	case readOnly:
		protection = unix.PROT_READ
	case private:
		flags = unix.MAP_PRIVATE
	}
	if synchronous {
		flags |= unix.MAP_SYNC | unix.MAP_SHARED_VALIDATE
	}
	var start unsafe.Pointer
	err := errors.Join(t.VM.ExpectTruncation(), mem.Afford(int(length)))
	if err == nil {
		start, err = unix.MmapPtr(c.Table.Host(bridge.Number(t, file)), position, nil, uintptr(length), protection, flags)
	}
	if errors.Is(err, unix.ENOMEM) {
		return 0, vm.Throw("OutOfMemoryError", "Map failed")
	} else if err != nil {
		return 0, bridge.IOException(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.mappings == nil {
		c.mappings = map[bridge.Address]int64{}
	}
	at := bridge.Address(uintptr(start))
	c.mappings[at] = length
	return at, nil
}

func release(at bridge.Address, length int64) error {
	return mem.Mapping{Start: mem.Addr(at), Size: int(length)}.Release()
}

func (c *Channels) unmap(t *vm.Thread, at bridge.Address, length int64) (int32, error) {
	c.mu.Lock()
	delete(c.mappings, at)
	c.mu.Unlock()
	return 0, bridge.IOException(bridge.Syscall(t, func() error { return release(at, length) }))
}

// Close unmaps the files that are still mapped.
func (c *Channels) Close() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for at, length := range c.mappings {
		err = errors.Join(err, release(at, length))
	}
	clear(c.mappings)
	return err
}

func mappedMemoryNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func3("isLoaded0", isLoaded),
		vm.Proc2("load0", func(t *vm.Thread, at bridge.Address, length int64) error {
			return onPages(t, unix.Madvise, at, length, unix.MADV_WILLNEED)
		}),
		vm.Proc2("unload0", func(t *vm.Thread, at bridge.Address, length int64) error {
			return onPages(t, unix.Madvise, at, length, unix.MADV_DONTNEED)
		}),
		vm.Proc3("force0", func(t *vm.Thread, _ heap.Ref, at bridge.Address, length int64) error {
			return onPages(t, unix.Msync, at, length, unix.MS_SYNC)
		}),
	}
}

func onPages(t *vm.Thread, syscall func([]byte, int) error, at bridge.Address, length int64, flag int) error {
	return bridge.IOException(bridge.Syscall(t, func() error { return syscall(mem.Slice[byte](mem.Addr(at), int(length)), flag) }))
}

func isLoaded(_ *vm.Thread, at bridge.Address, length, pages int64) (bool, error) {
	resident := make([]byte, pages+1)
	_, _, errno := unix.Syscall(unix.SYS_MINCORE, uintptr(at), uintptr(length), uintptr(unsafe.Pointer(&resident[0])))
	if errno != 0 {
		return false, bridge.IOException(errno)
	}
	return !slices.ContainsFunc(resident[:pages], func(state byte) bool { return state&1 == 0 }), nil
}
