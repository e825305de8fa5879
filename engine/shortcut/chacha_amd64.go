package shortcut

import (
	"golang.org/x/sys/cpu"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// chachaState is RFC 8439's. Each routine starts at its block, and leaves it as it is.
type chachaState [16]uint32

const chachaCounter, chachaBlock = 12, 64

//go:noescape
func chachaSixBlocks(state *chachaState, to *[6 * chachaBlock]byte)

//go:noescape
func chachaSixteenBlocks(state *chachaState, to *[16 * chachaBlock]byte)

// chachaKeyStream returns how many bytes it has made. The library takes any number of blocks.
func chachaKeyStream(t *vm.Thread, initial, result heap.Ref) (int32, error) {
	words, to := elements[uint32](t, initial), elements[byte](t, result)
	if len(words) != len(chachaState{}) || len(to) < 16*chachaBlock {
		return 0, vm.ErrDeclined
	}
	state := chachaState(words)
	if cpu.X86.HasAVX512BW {
		chachaSixteenBlocks(&state, (*[16 * chachaBlock]byte)(to))
		return 16 * chachaBlock, nil
	}
	for i := range 2 {
		chachaSixBlocks(&state, (*[6 * chachaBlock]byte)(to[i*6*chachaBlock:]))
		state[chachaCounter] += 6
	}
	return 12 * chachaBlock, nil
}
