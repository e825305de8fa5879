package main

import (
	"fmt"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"

	"actorjvm/heap/mem"
)

// fewestDescriptors leaves room for the poller of Go's runtime, which dies without it, beside the JDK's files.
const fewestDescriptors = 16

// fitProcessLimits refuses limits under which Go's runtime would soon crash.
func fitProcessLimits() error {
	var files unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &files) == nil && files.Cur < fewestDescriptors {
		return fmt.Errorf("the limit on open files (ulimit -n) is %d, and ajvm needs %d", files.Cur, fewestDescriptors)
	}
	if _, limited := mem.Spare(); limited {
		shareOneMallocArena()
	}
	return mem.Afford(0)
}

// shareOneMallocArena keeps glibc from reserving 64 MiB for each new thread.
func shareOneMallocArena() {
	const arenaMax = ^uintptr(7) // M_ARENA_MAX, which is -8
	if mallopt, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt"); err == nil {
		purego.SyscallN(mallopt, arenaMax, 1)
	}
}
