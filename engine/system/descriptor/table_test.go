package descriptor

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func newTable(t *testing.T, stdin io.Reader, stdout io.Writer) *Table {
	table := NewTable(stdin, stdout, io.Discard)
	t.Cleanup(func() { check(t, table.Close()) })
	return table
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func socketPair(t *testing.T, table *Table) (a, b FD) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	return table.AdoptNonblocking(ends[0]), table.AdoptNonblocking(ends[1])
}

func (p *poller) has(caller Caller) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.callers[caller] != nil
}

func TestWhatWakesAReader(t *testing.T) {
	const reader = 1
	for name, c := range map[string]struct {
		wake func(table *Table, fd, peer FD) error
		want error
	}{
		"data":         {func(table *Table, _, peer FD) error { _, err := table.Write(2, peer, []byte{1}); return err }, nil},
		"peer's close": {func(table *Table, _, peer FD) error { return table.Release(peer) }, nil},
		"release":      {func(table *Table, fd, _ FD) error { return table.Release(fd) }, unix.EINTR},
		"sever":        {func(table *Table, fd, _ FD) error { return table.Sever(fd) }, unix.EINTR},
		"interrupt":    {func(table *Table, _, _ FD) error { table.Interrupt(reader); return nil }, unix.EINTR},
		"close":        {func(table *Table, _, _ FD) error { return table.Close() }, errClosed},
	} {
		table, outcome := newTable(t, os.Stdin, io.Discard), make(chan error)
		fd, peer := socketPair(t, table)
		go func() {
			_, err := table.Read(reader, fd, make([]byte, 1))
			outcome <- err
		}()
		for !table.poller.has(reader) {
			runtime.Gosched()
		}
		check(t, c.wake(table, fd, peer))
		if err := <-outcome; !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAReleaseThatRacesWithAReadIsNeverMissed(t *testing.T) {
	table := newTable(t, os.Stdin, io.Discard)
	for range 2000 {
		fd, peer := socketPair(t, table)
		var reading sync.WaitGroup
		reading.Go(func() {
			if _, err := table.Read(1, fd, make([]byte, 1)); err == nil {
				t.Error("read something")
			}
		})
		runtime.Gosched()
		check(t, table.Release(fd))
		reading.Wait()
		check(t, table.Release(peer))
	}
}

// Both ends read and write at once, so that each descriptor has two waiters.
func TestDataArrivesWholeInBothDirections(t *testing.T) {
	table, data := newTable(t, os.Stdin, io.Discard), make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	a, b := socketPair(t, table)
	var all sync.WaitGroup
	for i, fd := range []FD{a, b} {
		all.Go(func() {
			if n, err := table.WriteAll(Caller(i), fd, [][]byte{data[:10], nil, data[10 : 1<<20], data[1<<20:]}); n != len(data) {
				t.Errorf("wrote %d: %v", n, err)
			}
		})
		all.Go(func() {
			got := make([]byte, len(data))
			for done := 0; done < len(got); {
				n, err := table.Read(Caller(2+i), fd, got[done:])
				if done += n; n <= 0 {
					t.Errorf("read %d: %v", n, err)
					return
				}
			}
			if !bytes.Equal(got, data) {
				t.Error("the data changed")
			}
		})
	}
	all.Wait()
}

func TestCallsThatDoNotWait(t *testing.T) {
	table := newTable(t, os.Stdin, io.Discard)
	fd, _ := socketPair(t, table)
	if events, err := table.Poll(1, fd, unix.POLLIN, time.Millisecond); events != 0 || err != nil {
		t.Errorf("poll: %d, %v", events, err)
	}
	check(t, table.SetBlocking(fd, false))
	if _, err := table.Read(1, fd, make([]byte, 1)); !errors.Is(err, unix.EAGAIN) {
		t.Errorf("read: %v", err)
	}
}

func TestStandardStreamsThatAreNoFiles(t *testing.T) {
	var out strings.Builder
	table, buffer := newTable(t, strings.NewReader("typed"), &out), make([]byte, 10)
	n, err := table.Read(1, 0, buffer)
	check(t, err)
	_, err = table.WriteAll(1, 1, [][]byte{buffer[:n], []byte("!")})
	check(t, err)
	if n, err = table.Read(1, 0, buffer); n != 0 || err != nil || out.String() != "typed!" {
		t.Errorf("wrote %q, then read %d: %v", out.String(), n, err)
	}
}
