package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Under a limit on address space, the default heap shrinks as far as smallestDefault. The VM then maps smallestVM bytes.
const (
	smallestDefault = 16 << 20
	smallestVM      = 1 << 30
)

// withDefaults fills in what the options leave open, by HotSpot's rules.
func (o Options) withDefaults() (Options, error) {
	if min(o.MaxHeap, o.InitialHeap, o.YoungSize, o.StackSize, o.MaxMetaspace, o.MaxThreads, o.Cores) < 0 {
		return o, errors.New("a size or a number of cores is negative")
	}
	if o.Mode > Compiled {
		return o, fmt.Errorf("there is no mode %d", o.Mode)
	} else if o.StackSize != 0 && (o.StackSize < LeastStack || o.StackSize > MostStack) {
		return o, errors.New("the thread stack size must be from 64 KiB to 1 GiB")
	}
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return o, fmt.Errorf("cannot measure the machine's memory: %w", err)
	}
	memory := int(info.Totalram) * int(info.Unit)
	memory = cgroupLimit(os.ReadFile, memory)
	const blockedThread = 16 << 10
	o.MaxThreads = cmp.Or(o.MaxThreads, memory/2/blockedThread)
	share := func(percent float64) int { return int(float64(memory) * percent / 100) }
	if err := mem.Afford(smallestVM); err != nil {
		return o, err
	}
	// A heap reserves up to three times its size, and the code cache twice its.
	spare, _ := mem.Spare()
	addressable := (spare-smallestVM)/6 + smallestDefault
	o.Compiler.CodeCacheSize = cmp.Or(o.Compiler.CodeCacheSize, mem.RoundUp(min(defaultCodeCache, addressable/4), mem.PageSize))
	if o.MaxHeap == 0 {
		o.MaxHeap = max(min(share(cmp.Or(o.MaxHeapPercent, 25)), heap.MaxHeap, addressable), o.InitialHeap, 2*o.YoungSize)
	}
	o.InitialHeap = cmp.Or(o.InitialHeap, min(cmp.Or(share(o.InitialHeapPercent), memory/64), o.MaxHeap))
	o.StackSize = cmp.Or(o.StackSize, 1<<20)
	o.Cores = cmp.Or(o.Cores, runtime.GOMAXPROCS(0))
	o.Collector, o.Tuning.Workers = cmp.Or(o.Collector, heap.G1), cmp.Or(o.Tuning.Workers, o.Cores)
	o.ClassPath = cmp.Or(o.ClassPath, os.Getenv("CLASSPATH"))
	if cache, err := os.UserCacheDir(); err == nil { // a user who has none boots afresh
		o.Snapshots.Directory = cmp.Or(o.Snapshots.Directory, filepath.Join(cache, "ajvm", "snapshots"))
	}
	o.Stdin = cmp.Or[io.Reader](o.Stdin, os.Stdin)
	o.Stdout, o.Stderr = cmp.Or[io.Writer](o.Stdout, os.Stdout), cmp.Or[io.Writer](o.Stderr, os.Stderr)
	return o, nil
}

// cgroupLimit lowers a number of bytes to the tightest memory limit of the process's control groups and their parents.
func cgroupLimit(readFile func(string) ([]byte, error), limit int) int {
	groups, _ := readFile("/proc/self/cgroup") // a system without them has no limit
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(line, ":")
		root, file := "/sys/fs/cgroup", "memory.max"
		if controllers == "memory" {
			root, file = "/sys/fs/cgroup/memory", "memory.limit_in_bytes"
		} else if controllers != "" {
			continue
		}
		for dir := path.Join(root, group); strings.HasPrefix(dir, root); dir = path.Dir(dir) {
			text, _ := readFile(path.Join(dir, file))
			if bytes, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
				limit = min(limit, bytes)
			}
		}
	}
	return limit
}
