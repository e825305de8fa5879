package engine

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"actorjvm/engine/hprof"
	"actorjvm/engine/vm"
)

// HeapDump says whether and where the heap is dumped.
type HeapDump struct {
	// OnOutOfMemory dumps it before the first OutOfMemoryError that the heap or the method area causes.
	OnOutOfMemory bool
	// Path is a file that does not exist, or a directory for java_pidPID.hprof. %p stands for the pid.
	Path string
}

// hook is nil if there is nothing to do.
func (d HeapDump) hook(out io.Writer) func(*vm.Thread, string) {
	if !d.OnOutOfMemory {
		return nil
	}
	var done atomic.Bool
	return func(t *vm.Thread, problem string) {
		if done.Load() {
			return
		}
		// Each thread that runs out waits for the dump, or one might end the VM before it.
		t.StopTheWorld("HeapDumper", func() {
			if !done.Swap(true) {
				d.write(out, problem, t.VM)
			}
		})
	}
}

func (d HeapDump) file() string {
	pid := strconv.Itoa(os.Getpid())
	path := strings.ReplaceAll(d.Path, "%p", pid)
	if info, err := os.Stat(path); path == "" || err == nil && info.IsDir() {
		return filepath.Join(path, "java_pid"+pid+".hprof")
	}
	return path
}

func (d HeapDump) write(out io.Writer, problem string, machine *vm.VM) {
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // the dump matters more
	path, start := d.file(), time.Now()
	say("%s\nDumping heap to %s ...\n", problem, path)
	file, err := hprof.Create(path)
	if err != nil {
		say("Unable to create %s: %v\n", path, errors.Unwrap(err))
		return
	}
	written := hprof.Write(file, machine.HeapSnapshot())
	size, _ := file.Seek(0, io.SeekCurrent) // only for the message
	if err := errors.Join(written, file.Close()); err != nil {
		say("Dump file is incomplete: %v\n", err)
		return
	}
	say("Heap dump file created [%d bytes in %.3f secs]\n", size, time.Since(start).Seconds())
}
