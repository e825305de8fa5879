package compiled

import (
	"bytes"
	"debug/elf"
	"slices"

	"golang.org/x/sys/unix"

	"actorjvm/heap/mem"
)

// KernelClock finds the clock_gettime that Linux maps into each process (vdso(7)). It is zero if there is none.
func KernelClock() mem.Addr {
	const atSysinfoEhdr, anySize = 33, 1 << 20
	vector, _ := unix.Auxv()
	entry := slices.IndexFunc(vector, func(pair [2]uintptr) bool { return pair[0] == atSysinfoEhdr && pair[1] != 0 })
	if entry < 0 {
		return 0
	}
	start := mem.Addr(vector[entry][1])
	image, err := elf.NewFile(bytes.NewReader(mem.Slice[byte](start, anySize)))
	if err != nil {
		return 0
	}
	symbols, _ := image.DynamicSymbols()
	symbol := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == "__vdso_clock_gettime" })
	segment := slices.IndexFunc(image.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_LOAD })
	if symbol < 0 || segment < 0 {
		return 0
	}
	return start + mem.Addr(symbols[symbol].Value-image.Progs[segment].Vaddr+image.Progs[segment].Off)
}
