package process

import (
	"errors"
	"sync"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
)

// notAChild makes the library poll for a process's end instead.
const notAChild = -2

type child struct {
	copying sync.WaitGroup
	reaping sync.Once
	ended   chan struct{}
	status  int32
}

// reap waits on a goroutine of its own, since nothing can end wait4 but the child.
func (c *child) reap(pid int) {
	c.ended = make(chan struct{})
	go func() {
		defer close(c.ended)
		var status unix.WaitStatus
		_, err := unix.Wait4(pid, &status, 0, nil)
		for errors.Is(err, unix.EINTR) {
			_, err = unix.Wait4(pid, &status, 0, nil)
		}
		switch c.copying.Wait(); {
		case err != nil:
			c.status = notAChild
		case status.Signaled():
			c.status = 128 + int32(status.Signal())
		default:
			c.status = int32(status.ExitStatus())
		}
	}()
}

// await gives a child's exit status. The library asks once with forget set, and maybe otherwise without.
func (p *Processes) await(t *vm.Thread, pid int64, forget bool) (int32, error) {
	p.mu.Lock()
	c := p.children[pid]
	p.mu.Unlock()
	if c == nil {
		return notAChild, nil
	}
	c.reaping.Do(func() { c.reap(int(pid)) })
	return bridge.Outside(t, func() (int32, error) {
		select {
		case <-p.closed:
			return notAChild, nil
		case <-c.ended:
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if forget && p.children[pid] == c {
			delete(p.children, pid)
		}
		return c.status, nil
	})
}
