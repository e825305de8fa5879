// Package amd64 turns an allocated graph into x86-64 code, and makes the stubs that all such code shares.
//
// R14 holds the heap's base and R15 the thread's Context. RAX, RCX, XMM14 and XMM15 are never allocated:
// any operation may use them, which spares the allocator the fixed registers of shifts, divisions and
// atomics. Arguments are passed as bits in general registers whatever their type, so one stub adapts
// every signature to the interpreter.
package amd64

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/engine/jit/regalloc"
	"actorjvm/threads"
)

const (
	heapBase = r14
	context  = r15
)

// Offsets within the Context.
const (
	tripwire = int(unsafe.Offsetof(threads.Context{}.Tripwire))
	tlabTop  = int(unsafe.Offsetof(threads.Context{}.TLAB) + unsafe.Offsetof(threads.Context{}.TLAB.Top))
	tlabEnd  = int(unsafe.Offsetof(threads.Context{}.TLAB) + unsafe.Offsetof(threads.Context{}.TLAB.End))
	lockTop  = int(unsafe.Offsetof(threads.Context{}.LockTop))
	lockEnd  = int(unsafe.Offsetof(threads.Context{}.LockEnd))
	self     = int(unsafe.Offsetof(threads.Context{}.Self))

	backOffFirst = int(unsafe.Offsetof(threads.Context{}.BackOff) + unsafe.Offsetof(threads.BackOff{}.First))
	backOffEnd   = int(unsafe.Offsetof(threads.Context{}.BackOff) + unsafe.Offsetof(threads.BackOff{}.End))

	transfer       = unsafe.Offsetof(threads.Context{}.Transfer)
	transferGoSP   = int(transfer + unsafe.Offsetof(threads.Transfer{}.GoSP))
	transferSP     = int(transfer + unsafe.Offsetof(threads.Transfer{}.SP))
	transferReason = int(transfer + unsafe.Offsetof(threads.Transfer{}.Reason))
	transferValue  = int(transfer + unsafe.Offsetof(threads.Transfer{}.Value))
	transferArgs   = int(transfer + unsafe.Offsetof(threads.Transfer{}.Args))
	moreArgs       = int(transfer + unsafe.Offsetof(threads.Transfer{}.MoreArgs))
)

// Offsets from the heap's base, of the fields of class zero's record.
const (
	recordTable = classloader.RecordsOffset + int(unsafe.Offsetof(classloader.Record{}.Table))
	recordMask  = classloader.RecordsOffset + int(unsafe.Offsetof(classloader.Record{}.Mask))
	recordGate  = classloader.RecordsOffset + int(unsafe.Offsetof(classloader.Record{}.Gate))
)

func argumentRegs() []reg { return []reg{rdx, rbx, rbp, rsi, rdi, r8, r9, r10} }

// Machine describes x86-64 to the register allocator.
func Machine() *regalloc.Machine {
	return &regalloc.Machine{
		General: 0xffff &^ (1<<rax | 1<<rcx | 1<<rsp | 1<<heapBase | 1<<context),
		Float:   (1<<14 - 1) << xmm0,
		Args:    argumentRegs(),
		Need:    need,
	}
}

// Supports reports whether this processor has the instruction for an operation.
func Supports(op ir.Op) bool {
	switch op {
	case ir.Round:
		return cpu.X86.HasSSE41
	case ir.FusedMultiplyAdd:
		return cpu.X86.HasFMA
	case ir.CarrylessMultiply:
		return cpu.X86.HasPCLMULQDQ
	case ir.AESRound:
		return cpu.X86.HasAES && cpu.X86.HasSSSE3
	case ir.SHARound:
		return compiled.HasSHA()
	case ir.BitCount:
		return cpu.X86.HasPOPCNT
	case ir.LeadingZeros, ir.TrailingZeros, ir.CompressBits, ir.ExpandBits:
		return cpu.X86.HasBMI2 // every processor with it has LZCNT and TZCNT
	}
	return true
}

// VectorLevel is how new the vector instructions are that code may use. None is wider than 256 bits.
type VectorLevel uint8

const (
	sse2 VectorLevel = iota
	avx2
	avx512
)

// LevelWithout is the processor's, as far as the options allow.
func LevelWithout(noAVX, noAVX512 bool) VectorLevel {
	switch x := &cpu.X86; {
	case noAVX || !x.HasAVX2:
		return sse2
	case !noAVX512 && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512CD:
		return avx512
	}
	return avx2
}

func need(v *ir.Value, i int) regalloc.Need {
	arg := v.Args[i]
	switch v.Op {
	case ir.Call, ir.VectorLoop, ir.Clock, ir.Execute, ir.Fault, ir.KeepAlive, ir.Trap:
		return regalloc.Anywhere
	case ir.Guard, ir.Branch, ir.Select:
		if i == 0 && arg.Type.IsFloat() {
			return regalloc.Register
		}
	case ir.ClassOf, ir.Length, ir.Lock, ir.Unlock, ir.Notify, ir.NoteReceiver, ir.Switch:
		return regalloc.Register
	case ir.Load, ir.Store, ir.CompareAndSwap, ir.CompareExchange, ir.FetchAdd, ir.Exchange:
		switch {
		case i == 0 && arg.IsConst(), i == 1 && arg.Is(0), i == 2 && v.Op == ir.Store:
			return regalloc.RegisterOrConstant
		case i != 2:
			return regalloc.Register
		}
	}
	return regalloc.Rather
}
