package process

import (
	"errors"
	"io"
	"math"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/system/descriptor"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// command is what to start.
type command struct {
	arguments, environment []string
	directory              string
	// streams are the child's standard streams, with -1 to ask for a pipe. Starting it replaces
	// each of those by the parent's end, and the others by -1.
	streams     [3]descriptor.FD
	mergeErrors bool
}

// strings0 reads strings that each end with a zero byte.
func strings0(t *vm.Thread, block heap.Ref, count int32) []string {
	if count == 0 {
		return []string{}
	}
	return strings.Split(string(t.Bytes(block)), "\x00")[:count]
}

func (p *Processes) forkAndExec(t *vm.Thread, _ heap.Ref, _ int32, _, program, arguments heap.Ref, argumentCount int32,
	environment heap.Ref, variableCount int32, directory, streams heap.Ref, mergeErrors bool,
) (int32, error) {
	c := command{
		arguments:   append(strings0(t, program, 1), strings0(t, arguments, argumentCount)...),
		environment: os.Environ(),
		mergeErrors: mergeErrors,
	}
	if environment != heap.Null {
		c.environment = strings0(t, environment, variableCount)
	}
	if directory != heap.Null {
		c.directory = strings0(t, directory, 1)[0]
	}
	for i := range c.streams {
		c.streams[i] = vm.GetElement[int32](t, streams, int32(i))
	}
	kept := t.Keep(streams)
	pid, err := bridge.Outside(t, func() (int, error) { return p.start(&c) })
	if err != nil {
		return -1, vm.Throw("java/io/IOException", "error=%d, %s", bridge.Errno(err), bridge.Reason(err))
	}
	for i, fd := range c.streams {
		vm.SetElement(t, kept.Get(), int32(i), fd)
	}
	return int32(pid), nil
}

func (p *Processes) start(c *command) (pid int, err error) {
	started, w := &child{}, wiring{table: p.table, parentEnds: [3]descriptor.FD{-1, -1, -1}}
	defer func() { w.finish(err == nil) }()
	files := make([]uintptr, len(c.streams))
	for i, fd := range c.streams {
		host, err := w.connect(i, fd, &started.copying)
		if err != nil {
			return 0, err
		}
		files[i] = uintptr(host)
	}
	if c.mergeErrors {
		files[2] = files[1]
	}
	if pid, err = spawn(c.arguments, &syscall.ProcAttr{Dir: c.directory, Env: c.environment, Files: files}); err != nil {
		return 0, err
	}
	c.streams = w.parentEnds
	p.mu.Lock()
	defer p.mu.Unlock()
	p.children[int64(pid)] = started
	return pid, nil
}

// spawn is execvp in a new process. It searches the parent's PATH, and gives a script without "#!" to the shell.
func spawn(arguments []string, attributes *syscall.ProcAttr) (pid int, err error) {
	path := arguments[0]
	if !strings.Contains(path, "/") {
		if path, err = exec.LookPath(path); err != nil && !errors.Is(err, exec.ErrDot) {
			return 0, unix.ENOENT
		}
	}
	// Go's descriptors close on exec, but not those that were inherited or opened in C. A kernel before 5.11 leaves them open.
	_ = unix.CloseRange(3, math.MaxUint32, unix.CLOSE_RANGE_CLOEXEC)
	if pid, err = syscall.ForkExec(path, arguments, attributes); errors.Is(err, unix.ENOEXEC) {
		return syscall.ForkExec("/bin/sh", append([]string{"/bin/sh", path}, arguments[1:]...), attributes)
	}
	return pid, err
}

// wiring is the pipes made for one child.
type wiring struct {
	table      *descriptor.Table
	parentEnds [3]descriptor.FD
	childEnds  []int
}

// connect gives the descriptor that is to be one of the child's standard streams.
func (w *wiring) connect(stream int, fd descriptor.FD, copying *sync.WaitGroup) (int, error) {
	writer := w.table.Writer(fd)
	if fd != -1 && writer == nil {
		return w.table.Lend(fd)
	}
	var ends [2]int
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return -1, err
	}
	ours, theirs := ends[0], ends[1]
	if stream == 0 {
		ours, theirs = theirs, ours
	}
	w.childEnds = append(w.childEnds, theirs)
	err := unix.SetNonblock(ours, true)
	if writer == nil {
		w.parentEnds[stream] = w.table.AdoptNonblocking(ours)
		return theirs, err
	}
	copying.Go(func() { // the child inherits an output that is no file
		output := os.NewFile(uintptr(ours), "child's output")
		_, _ = io.Copy(writer, output) // after a failure the child finds the pipe broken
		_ = output.Close()
	})
	return theirs, err
}

// finish closes the ends that the parent does not need. That cannot fail for a pipe.
func (w *wiring) finish(started bool) {
	for _, host := range w.childEnds {
		_ = unix.Close(host)
	}
	for _, fd := range w.parentEnds {
		if !started && fd != -1 {
			_ = w.table.Release(fd)
		}
	}
}
