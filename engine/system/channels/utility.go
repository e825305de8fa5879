package channels

import (
	"errors"
	"math"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (c *Channels) utilityNatives() []vm.Native {
	const mostVectors = 1024 // IOV_MAX
	return []vm.Native{
		vm.Nothing("initIDs"),
		vm.Constant[int32]("iovMax", mostVectors),
		vm.Constant[int64]("writevMax", math.MaxInt32),
		vm.Func0("fdLimit", descriptorLimit),
		vm.Func1("fdVal", func(t *vm.Thread, file heap.Ref) (descriptor.FD, error) { return bridge.Number(t, file), nil }),
		vm.Proc2("setfdVal", func(t *vm.Thread, file heap.Ref, fd descriptor.FD) error {
			vm.SetField(t, file, "fd", fd)
			return nil
		}),
		vm.Proc2("configureBlocking", func(t *vm.Thread, file heap.Ref, blocking bool) error {
			return bridge.IOException(c.Table.SetBlocking(bridge.Number(t, file), blocking))
		}),
		vm.Func1("makePipe", c.makePipe),
		vm.Func2("write1", func(t *vm.Thread, fd descriptor.FD, b int8) (int32, error) { return c.send(t, fd, []byte{byte(b)}) }),
		vm.Func1("drain1", func(_ *vm.Thread, fd descriptor.FD) (int32, error) { return discard(fd, 1) }),
		vm.Func1("drain", drain),
	}
}

func descriptorLimit(*vm.Thread) (int32, error) {
	var limit unix.Rlimit
	err := unix.Getrlimit(unix.RLIMIT_NOFILE, &limit)
	return int32(min(limit.Max, math.MaxInt32)), bridge.IOException(err)
}

// makePipe gives the reading end in the upper half.
func (c *Channels) makePipe(_ *vm.Thread, blocking bool) (ends int64, err error) {
	var hosts [2]int
	if err := unix.Pipe2(hosts[:], unix.O_NONBLOCK|unix.O_CLOEXEC); err != nil {
		return 0, bridge.IOException(err)
	}
	for _, host := range hosts {
		err = errors.Join(err, c.Table.SetBlocking(c.Table.AdoptNonblocking(host), blocking))
	}
	return int64(hosts[0])<<32 | int64(hosts[1]), bridge.IOException(err)
}

func (c *Channels) send(t *vm.Thread, fd descriptor.FD, data []byte) (int32, error) {
	n, err := bridge.Outside(t, func() (int, error) { return c.Table.Write(bridge.Caller(t), fd, data) })
	return bridge.Status[int32](n, err, bridge.IOException)
}

// discard reads what a selector's wake-up descriptor holds now.
func discard(fd descriptor.FD, most int) (int32, error) {
	n, err := unix.Read(int(fd), make([]byte, most))
	if errors.Is(err, unix.EAGAIN) {
		return 0, nil
	}
	return int32(n), bridge.IOException(err)
}

func drain(_ *vm.Thread, fd descriptor.FD) (found bool, err error) {
	const batch = 16
	for n := int32(batch); n == batch; found = found || n > 0 {
		n, err = discard(fd, batch)
	}
	return found, err
}

func (c *Channels) threadNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("init"),
		// The library then closes before it signals, which is the order that cannot lose a wake-up.
		vm.Constant("supportPendingSignals0", false),
		vm.Func0("current", func(t *vm.Thread) (int64, error) { return int64(bridge.Caller(t)), nil }),
		vm.Proc1("signal", func(_ *vm.Thread, thread int64) error {
			c.Table.Interrupt(descriptor.Caller(thread))
			return nil
		}),
	}
}
