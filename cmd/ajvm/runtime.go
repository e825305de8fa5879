package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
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

func startProfile(path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err == nil {
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write the CPU profile: %w", err)
	}
	return func() error {
		pprof.StopCPUProfile()
		return file.Close()
	}, nil
}
