package compiled

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"

	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// Go's runtime cannot recover from a fault in generated code, so a handler of our own comes before it.
// It runs on the signal stack, unknown to the runtime, and may neither grow that stack nor allocate.

// action is the kernel's struct sigaction.
type action struct {
	handler               uintptr
	flags, restorer, mask uint64
}

// onBusError is the handler. It passes what skipAccess declines on to the one before it.
func onBusError() //nolint:unused // the kernel calls it

// busHandlers gives the address of onBusError, and where that keeps the handler before it. Like the
// signal's disposition, this belongs to the process.
func busHandlers() (ours uintptr, previous *uintptr)

// SurviveTruncation makes generated code skip an access beyond the end of a mapped file, and set Context.AccessFaulted.
func SurviveTruncation() error {
	var current action
	ours, previous := busHandlers()
	if err := busAction(nil, &current); err != nil || current.handler == ours {
		return err
	}
	atomic.StoreUintptr(previous, current.handler)
	current.handler = ours
	return busAction(&current, nil)
}

func busAction(wanted, old *action) error {
	_, _, errno := unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(unix.SIGBUS),
		uintptr(unsafe.Pointer(wanted)), uintptr(unsafe.Pointer(old)), unsafe.Sizeof(old.mask), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

// signalled is the start of the kernel's struct ucontext.
type signalled struct {
	_         [5]uint64
	registers [16]mem.Addr
	pc        mem.Addr
}

// register finds a register by the number that instructions give it.
//
//go:nosplit
//go:norace
func (s *signalled) register(number byte) *mem.Addr {
	const places = "\x0d\x0e\x0c\x0b\x0f\x0a\x09\x08\x00\x01\x02\x03\x04\x05\x06\x07"
	return &s.registers[places[number&15]&15]
}

// skipAccess reports whether the fault was generated code's. Go code keeps its goroutine in R14, and
// generated code keeps its thread's context in R15. A fault in C is fatal, whatever this makes of it.
//
//go:nosplit
//go:norace
//go:nocheckptr
func skipAccess(info *unix.Siginfo, s *signalled, goroutine mem.Addr) bool {
	const noSuchPage, sp, r14, r15 = 2, 4, 14, 15 // BUS_ADRERR
	if info.Code != noSuchPage || goroutine == 0 || *s.register(r14) == goroutine || *s.register(r15) == 0 {
		return false
	}
	context := (*threads.Context)(unsafe.Add(nil, *s.register(r15)))
	if *s.register(sp)-context.Transfer.MoreArgs > 2*threads.MaxStack {
		return false
	}
	length, loaded := decodeAccess((*[longestInstruction]byte)(unsafe.Add(nil, s.pc)))
	if loaded != noRegister {
		*s.register(loaded) = 0 // the code relies on the range of what it has loaded
	}
	s.pc += mem.Addr(length)
	context.AccessFaulted, context.Tripwire = true, ^mem.Addr(0)
	return true
}
