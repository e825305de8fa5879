package descriptor

import (
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Caller names a thread, so that Interrupt can end its wait.
type Caller uint64

// Forever is the timeout that never passes, as is any negative one.
const Forever time.Duration = -1

const errClosed = unix.ESHUTDOWN

// poller is one epoll instance that Go's own poller watches. Handing each descriptor to Go as an os.File
// would not do: stdin must stay in blocking mode, and a deadline belongs to a wait rather than to a file.
type poller struct {
	mu      sync.Mutex
	file    *os.File // made by the first wait
	epoll   int
	closed  bool
	waiters map[int][]*waiter
	callers map[Caller]*waiter
}

type waiter struct {
	events uint32
	woken  chan error
}

func (w *waiter) wake(why error) {
	select {
	case w.woken <- why:
	default:
	}
}

// wait returns nil when fd may be ready, ETIMEDOUT, or EINTR if it was ended. With fd -1 it only sleeps.
// It asks whether fd is open once the waiter is listed, so that a close is either seen or wakes it.
func (p *poller) wait(caller Caller, fd int, events int16, timeout time.Duration, isOpen func() bool) error {
	w := &waiter{uint32(events), make(chan error, 1)}
	defer p.remove(caller, fd, w)
	switch err := p.add(caller, fd, w); {
	case errors.Is(err, unix.EPERM):
		return nil // epoll refuses the files that are always ready
	case errors.Is(err, errClosed):
		return err
	case !isOpen():
		return unix.EINTR
	case err != nil:
		return err
	}
	var expired <-chan time.Time
	if timeout >= 0 {
		timer := time.NewTimer(timeout)
		defer timer.Stop()
		expired = timer.C
	}
	select {
	case err := <-w.woken:
		return err
	case <-expired:
		return unix.ETIMEDOUT
	}
}

func (p *poller) add(caller Caller, fd int, w *waiter) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return errClosed
	}
	if p.file == nil {
		if err := p.start(); err != nil {
			return err
		}
	}
	p.callers[caller] = w
	if fd < 0 {
		return nil
	}
	p.waiters[fd] = append(p.waiters[fd], w)
	return p.arm(fd)
}

func (p *poller) remove(caller Caller, fd int, w *waiter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.callers, caller)
	p.keep(fd, func(other *waiter) bool { return other != w })
}

func (p *poller) keep(fd int, wanted func(*waiter) bool) {
	if left := slices.DeleteFunc(p.waiters[fd], func(w *waiter) bool { return !wanted(w) }); len(left) > 0 {
		p.waiters[fd] = left
	} else {
		delete(p.waiters, fd)
	}
}

// arm asks for one report of what fd's waiters wait for. The kernel forgets a file when it is closed.
func (p *poller) arm(fd int) error {
	event := unix.EpollEvent{Events: unix.EPOLLONESHOT, Fd: int32(fd)}
	for _, w := range p.waiters[fd] {
		event.Events |= w.events
	}
	err := unix.EpollCtl(p.epoll, unix.EPOLL_CTL_MOD, fd, &event)
	if errors.Is(err, unix.ENOENT) {
		return unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &event)
	}
	return err
}

func (p *poller) start() (err error) {
	if p.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		return err
	}
	if err := unix.SetNonblock(p.epoll, true); err != nil {
		return errors.Join(err, unix.Close(p.epoll))
	}
	file := os.NewFile(uintptr(p.epoll), "epoll")
	raw, err := file.SyscallConn()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	p.file, p.waiters, p.callers = file, map[int][]*waiter{}, map[Caller]*waiter{}
	go func() { _ = raw.Read(p.dispatch) }() // it fails when the file is closed, which is how it ends
	return nil
}

func (p *poller) dispatch(epoll uintptr) (done bool) {
	var events [64]unix.EpollEvent
	for {
		n, err := unix.EpollWait(int(epoll), events[:], 0)
		if n <= 0 && !errors.Is(err, unix.EINTR) {
			return false
		}
		for _, event := range events[:max(n, 0)] {
			p.report(int(event.Fd), event.Events)
		}
	}
}

func (p *poller) report(fd int, events uint32) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.keep(fd, func(w *waiter) bool {
		ready := events&(w.events|unix.EPOLLERR|unix.EPOLLHUP) != 0
		if ready {
			w.wake(nil)
		}
		return !ready
	})
	if len(p.waiters[fd]) > 0 {
		if err := p.arm(fd); err != nil {
			p.wakeAll(fd, err)
		}
	}
}

func (p *poller) wakeAll(fd int, why error) {
	for _, w := range p.waiters[fd] {
		w.wake(why)
	}
	delete(p.waiters, fd)
}

func (p *poller) evict(fd int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.wakeAll(fd, unix.EINTR)
}

func (p *poller) interrupt(caller Caller) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w := p.callers[caller]; w != nil {
		w.wake(unix.EINTR)
	}
}

func (p *poller) close() error {
	p.mu.Lock()
	file := p.file
	p.closed, p.file = true, nil
	for _, w := range p.callers {
		w.wake(errClosed)
	}
	p.mu.Unlock()
	if file == nil {
		return nil
	}
	return file.Close()
}
