// Package preflight refuses the process limits under which Go's runtime would die, with a dump, before main.
// Importing it is all that it takes.
//
// The runtime reserves address space and opens descriptors before any initialiser runs, and has no hook for that time.
// But it first calls runtime.check, a self-test of the compiler, through a wrapper that the linker lets another
// definition replace, and hook.s is one. The entry point could only be replaced with a linker flag, and _cgo_init
// and _cgo_mmap belong to runtime/cgo in a build that has it.
//
// So this code runs with no heap and no scheduler. It may not allocate, and makes only raw system calls.
package preflight

import (
	"syscall"
	"unsafe"
)

// refused is the exit status. For a subcommand, 1 would be a finding.
const refused = 2

const unlimited = ^uint64(0)

var _ = refuseTightLimits // only hook.s calls it, which linters do not see

//go:norace
func refuseTightLimits() {
	keepClosedStreamsUnwritable()
	// Go raises the soft limit on descriptors to the hard one.
	if files, needed := limitOn(syscall.RLIMIT_NOFILE).Max, descriptorsNeeded(); files < needed {
		refuse("open files (ulimit -n)", files, needed, "")
	}
	// Each of the runtime's first threads has a stack as large as ulimit -s.
	const firstThreads, usualStack = 8, 8 << 20
	stacks := firstThreads * uint64(usualStack)
	if stack := limitOn(syscall.RLIMIT_STACK).Cur; stack != unlimited {
		stacks = firstThreads * stack
	}
	// The runtime reserves 1.2 GiB, and malloc an arena for each thread. Little of that is writable.
	const reserved, arena, writable = 1400 << 20, 64 << 20, 256 << 20
	demandBytes("address space (ulimit -v)", syscall.RLIMIT_AS, reserved+firstThreads*arena+stacks)
	demandBytes("data (ulimit -d)", syscall.RLIMIT_DATA, writable+stacks)
}

// keepClosedStreamsUnwritable forestalls the runtime, which would put a writable /dev/null in a closed stream's place.
//
//go:norace
func keepClosedStreamsUnwritable() {
	const null, standardStreams = "/dev/null\x00", 3
	for fd := range uintptr(standardStreams) {
		if isFree(fd) {
			_, _, _ = syscall.RawSyscall(syscall.SYS_OPENAT, 0, uintptr(unsafe.Pointer(unsafe.StringData(null))), syscall.O_RDONLY) // or the runtime will
		}
	}
}

//go:norace
func isFree(fd uintptr) bool {
	_, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, fd, syscall.F_GETFD, 0)
	return errno != 0
}

//go:norace
func demandBytes(what string, resource uintptr, needed uint64) {
	if limit := limitOn(resource).Cur; limit < needed {
		refuse(what, limit>>20, needed>>20, " MiB")
	}
}

//go:norace
func limitOn(resource uintptr) syscall.Rlimit {
	limit := syscall.Rlimit{Cur: unlimited, Max: unlimited}
	_, _, _ = syscall.RawSyscall(syscall.SYS_GETRLIMIT, resource, uintptr(unsafe.Pointer(&limit)), 0) // a failure leaves no limit
	return limit
}

// descriptorsNeeded is the lowest limit that leaves room, beside the inherited ones, for Go's poller and the JDK's files.
//
//go:norace
func descriptorsNeeded() (limit uint64) {
	const room = 13
	for free := 0; free < room; limit++ {
		if isFree(uintptr(limit)) {
			free++
		}
	}
	return limit
}

//go:norace
func refuse(what string, limit, needed uint64, unit string) {
	print("Error: the limit on ", what, " is ", limit, unit, ", and ajvm needs ", needed, unit, " to start\n")
	_, _, _ = syscall.RawSyscall(syscall.SYS_EXIT_GROUP, refused, 0, 0)
}
