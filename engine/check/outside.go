package check

import (
	"cmp"
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// outside is what the program has beyond the heap. No cleaner runs and an execution may stop anywhere,
// so what one leaves behind is given back for it.
type outside struct {
	// lastingFiles are the descriptors that the snapshot has.
	lastingFiles []descriptor.FD
	handles      map[handle]disposal
	// listens says that the program may be at both ends of a connection.
	listens bool
}

// handle is a C pointer, as a class of the library knows it.
type handle struct {
	class   *classloader.Class
	address uint64
}

// disposal is the call that frees a handle.
type disposal struct {
	method    *classloader.Method
	arguments []uint64
}

// handleNatives names those of a class that make a handle, and the one that frees it.
func handleNatives(class string) (makers []string, freer string) {
	switch class {
	case "jdk/internal/misc/Unsafe":
		return []string{"allocateMemory0", "reallocateMemory0"}, "freeMemory0"
	case "java/util/zip/Inflater", "java/util/zip/Deflater":
		return []string{"init"}, "end"
	case "sun/nio/fs/UnixNativeDispatcher":
		return []string{"opendir0", "fdopendir"}, "closedir"
	}
	return nil, ""
}

// trackHandles wraps a native method that makes or frees one.
func (c *Checker) trackHandles(m *classloader.Method, native vm.Native) vm.Native {
	makers, freer := handleNatives(m.Class.Name)
	makes, frees := slices.Contains(makers, m.Name), m.Name == freer || m.Name == "reallocateMemory0"
	if !makes && !frees {
		return native
	}
	free := m.Class.DeclaredMethod(freer, "(J)V")
	return native.FollowedBy(func(argument func(int) uint64, result uint64) {
		var receiver []uint64
		if !m.IsStatic() {
			receiver = []uint64{argument(0)}
		}
		if frees {
			delete(c.outside.handles, handle{m.Class, argument(len(receiver))})
		}
		if makes && c.outside.handles != nil {
			c.outside.handles[handle{m.Class, result}] = disposal{free, append(receiver, result)}
		}
	})
}

// keepOutside makes all that the program has part of the snapshot.
func (c *Checker) keepOutside() {
	c.outside.lastingFiles, c.outside.handles = c.world.Descriptors.List(), map[handle]disposal{}
}

// tidyOutside follows an execution that has been undone.
func (c *Checker) tidyOutside() (err error) {
	if len(c.outside.handles) > 0 {
		err = c.world.Do(func(main *vm.Thread) error {
			for _, d := range c.outside.handles {
				if _, err := main.Call(d.method, d.arguments...); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return cmp.Or(err, c.world.Descriptors.ReleaseAllBut(c.outside.lastingFiles))
}

// trackSockets wraps a native method that listens, or may wait for a socket's input.
func (c *Checker) trackSockets(m *classloader.Method, native vm.Native) vm.Native {
	switch m.Class.Name + "." + m.Name {
	case "sun/nio/ch/Net.listen":
		return native.FollowedBy(func(func(int) uint64, uint64) { c.outside.listens = true })
	case "sun/nio/ch/Net.accept", "sun/nio/ch/Net.poll", "sun/nio/ch/SocketDispatcher.read0":
		return native.PrecededBy(func(argument func(int) uint64) error {
			if t := c.running(); t != nil && c.outside.listens {
				t.awaitPeer(m.Name, argument)
			}
			return nil
		})
	}
	return native
}

// awaitPeer lets the other threads run until a socket has input, since a call that waits outside stops them all.
func (t *thread) awaitPeer(method string, argument func(int) uint64) {
	const mostTurns = 3000
	c := t.checker
	fd := vm.Field[int32](c.inspector(), heap.Ref(argument(0)), "fd")
	waits := c.world.Descriptors.Blocking(fd)
	if method == "poll" {
		waits = argument(1)&unix.POLLIN != 0 && argument(2) != 0
	}
	for turn := 0; waits; turn++ {
		if ready, _ := unix.Poll([]unix.PollFd{{Fd: fd, Events: unix.POLLIN}}, 0); ready > 0 {
			return
		} else if turn == mostTurns || c.world.Explored {
			t.Refuse("listens on a socket, and waits for input that none of its threads has sent")
		}
		t.Ask(actors.Action{Op: actors.Spin}, 0)
	}
}
