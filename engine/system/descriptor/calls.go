package descriptor

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// Call makes a system call on fd, and repeats it whenever events come while it would have blocked.
// It fails with EAGAIN if fd is not blocking, and with EINTR if a close or Interrupt ended the wait.
func (t *Table) Call(caller Caller, fd FD, events int16, call func(host int) (int, error)) (int, error) {
	if fd == 0 && events == unix.POLLIN { // it is shared with other processes, so the kernel would block
		if _, err := t.Poll(caller, fd, events, Forever); err != nil {
			return 0, err
		}
	}
	for host := t.Host(fd); ; {
		n, err := call(host)
		switch {
		case errors.Is(err, unix.EINTR):
		case errors.Is(err, unix.EAGAIN) && t.Blocking(fd):
			if err := t.wait(caller, fd, events, Forever); err != nil {
				return 0, err
			}
		default:
			return n, err
		}
	}
}

// Read is read(2), with the errors of Call.
func (t *Table) Read(caller Caller, fd FD, into []byte) (int, error) {
	n, err := t.Call(caller, fd, unix.POLLIN, func(host int) (int, error) { return unix.Read(host, into) })
	if fd == 0 && n == 0 && err == nil {
		if failure := t.standard[fd].failure.Load(); failure != nil {
			return 0, *failure
		}
	}
	return n, err
}

// Write is write(2), with the errors of Call. If fd is blocking it writes everything or fails.
// Unlike an os.File's, a write to a broken stdout does not raise SIGPIPE.
func (t *Table) Write(caller Caller, fd FD, data []byte) (written int, err error) {
	if w := t.Writer(fd); w != nil {
		return w.Write(data)
	}
	for {
		n, err := t.Call(caller, fd, unix.POLLOUT, func(host int) (int, error) { return unix.Write(host, data[written:]) })
		if err != nil {
			return written, err
		}
		if written += n; written == len(data) || !t.Blocking(fd) {
			return written, nil
		}
	}
}

// WriteAll is Write for writev(2).
func (t *Table) WriteAll(caller Caller, fd FD, pieces [][]byte) (written int, err error) {
	if t.Writer(fd) == nil {
		written, err = t.Call(caller, fd, unix.POLLOUT, func(host int) (int, error) { return unix.Writev(host, pieces) })
		if err != nil || !t.Blocking(fd) {
			return max(written, 0), err
		}
	}
	done := written
	for _, piece := range pieces {
		if done < len(piece) {
			n, err := t.Write(caller, fd, piece[done:])
			if written += n; err != nil {
				return written, err
			}
		}
		done = max(done-len(piece), 0)
	}
	return written, nil
}

// Poll is poll(2) for one descriptor. It gives no events after the timeout.
func (t *Table) Poll(caller Caller, fd FD, events int16, timeout time.Duration) (happened int16, err error) {
	host := t.Host(fd)
	if host < 0 {
		return unix.POLLNVAL, nil
	}
	for start, left := time.Now(), timeout; ; {
		polled := [1]unix.PollFd{{Fd: int32(host), Events: events}}
		if _, err := unix.Poll(polled[:], 0); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || polled[0].Revents != 0 || left == 0 {
			return polled[0].Revents, err
		}
		if err := t.wait(caller, fd, events, left); err != nil && !errors.Is(err, unix.ETIMEDOUT) {
			return 0, err
		}
		if timeout > 0 {
			left = max(timeout-time.Since(start), 0)
		}
	}
}

func (t *Table) wait(caller Caller, fd FD, events int16, timeout time.Duration) error {
	return t.poller.wait(caller, t.Host(fd), events, timeout, func() bool { return t.isOpen(fd) })
}

// Sleep waits between tries at something that cannot be polled. It fails with EINTR after Interrupt.
func (t *Table) Sleep(caller Caller, length time.Duration) error {
	if err := t.poller.wait(caller, -1, 0, length, func() bool { return true }); !errors.Is(err, unix.ETIMEDOUT) {
		return err
	}
	return nil
}

// Interrupt ends the caller's wait, if it is waiting now.
func (t *Table) Interrupt(caller Caller) { t.poller.interrupt(caller) }

// Select is epoll_wait(2). It may give no events before the timeout.
func (t *Table) Select(caller Caller, epoll FD, into []unix.EpollEvent, timeout time.Duration) (int, error) {
	if happened, err := t.Poll(caller, epoll, unix.POLLIN, timeout); happened == 0 {
		return 0, err
	}
	return unix.EpollWait(int(epoll), into, 0)
}
