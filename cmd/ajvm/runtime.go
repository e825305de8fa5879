package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"

	"github.com/ebitengine/purego"

	"actorjvm/heap/mem"
)

// tuneRuntime sets Go's runtime up for a VM that has the process to itself. It gives the cores for Java threads.
func tuneRuntime(cores int) int {
	// The service actors, the compiler and the poller must not queue behind Java threads that spin.
	const serviceProcessors = 2
	cores = cmp.Or(cores, runtime.GOMAXPROCS(0))
	runtime.GOMAXPROCS(cores + serviceProcessors)
	debug.SetMaxThreads(math.MaxInt32) // each Java thread that is blocked in C or in a system call has one
	if os.Getenv("GOGC") == "" {
		postponeFirstCollection()
	}
	return cores
}

// postponeFirstCollection keeps Go's collector out of start-up. Its first goal is 4 MB times the percentage.
func postponeFirstCollection() {
	const for32MB = 800
	usual := debug.SetGCPercent(for32MB)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// saveAddressSpace keeps glibc from reserving 64 MiB for each new thread, if there is a limit on that.
func saveAddressSpace() {
	const arenaMax = ^uintptr(7) // M_ARENA_MAX, which is -8
	if _, limited := mem.Spare(); !limited {
		return
	}
	if mallopt, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt"); err == nil {
		purego.SyscallN(mallopt, arenaMax, 1)
	}
}

// profile writes a CPU profile of some work, unless the path is empty.
func profile(path string, work func() error) error {
	if path == "" {
		return work()
	}
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		return fmt.Errorf("cannot write the CPU profile: %w", err)
	}
	err = work()
	pprof.StopCPUProfile()
	return errors.Join(err, file.Close())
}
