package amd64

import (
	"math/rand/v2"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

func TestOperandsDecodeAsMeant(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	named := func(r reg) x86asm.Reg { return x86asm.RAX + x86asm.Reg(r) }
	for range 20000 {
		to, base, index := reg(random.IntN(16)), reg(random.IntN(16)), reg(random.IntN(17)-1)
		scale, disp := uint8(random.IntN(4)), [...]int{0, -128, 127, 128, -1 << 31, 1<<31 - 1}[random.IntN(6)]
		if index == rsp {
			continue
		}
		var a assembler
		a.op(opMov, true, to, indexed(base, index, scale, disp))
		got, err := x86asm.Decode(a.code, 64)
		from, _ := got.Args[1].(x86asm.Mem)
		indexFits := index == none && from.Index == 0 || from.Index == named(index) && from.Scale == 1<<scale
		if err != nil || got.Len != len(a.code) || got.Op != x86asm.MOV || got.Args[0] != named(to) ||
			from.Base != named(base) || !indexFits || int32(from.Disp) != int32(disp) {
			t.Fatalf("mov %d, [%d + %d<<%d + %d] is % x: %v, %v", to, base, index, scale, disp, a.code, got, err)
		}
	}
}

func TestByteRegistersAreTheLowOnes(t *testing.T) {
	low := map[reg]x86asm.Reg{rdx: x86asm.DL, rbp: x86asm.BPB, rsi: x86asm.SIB, rdi: x86asm.DIB, r9: x86asm.R9B}
	for r, want := range low {
		var store, widen assembler
		store.op(opMovTo8, false, r, at(rax, 0))
		widen.op(opMovsx8, false, rax, direct(r))
		for _, code := range [][]byte{store.code, widen.code} {
			if got, err := x86asm.Decode(code, 64); err != nil || got.Args[1] != want {
				t.Errorf("% x is %v, %v; want %v", code, got, err, want)
			}
		}
	}
}
