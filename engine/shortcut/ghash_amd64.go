package shortcut

import (
	"crypto/aes"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// element is a member of POLYVAL's field, low half first. RFC 8452, appendix A, turns GHASH into that:
// read each block as a big-endian number, and multiply the key by x.
type element [2]uint64

// polynomial is the high half of the field's modulus. The low half is 1.
const polynomial = 0xc2 << 56

// absorb adds each block to sum, and multiplies that by key. There is at least one.
//
//go:noescape
func absorb(sum, key *element, blocks []byte)

func ghashBlocks(t *vm.Thread, data heap.Ref, start, blocks int32, state, subkey heap.Ref) error {
	length, s, h := int(blocks)*aes.BlockSize, elements[uint64](t, state), elements[uint64](t, subkey)
	input, fits := runOf(t, data, start, length)
	if !fits || len(s) != 2 || len(h) < 2 {
		return vm.ErrDeclined
	}
	carry := h[0] >> 63
	sum, key, kept := element{s[1], s[0]}, element{h[1]<<1 | carry, (h[0]<<1 | h[1]>>63) ^ polynomial&-carry}, t.Keep(state)
	inPieces(t, length, func(from, to int) { absorb(&sum, &key, input.slice(from, to)) })
	s = elements[uint64](t, kept.Get())
	s[0], s[1] = sum[1], sum[0]
	return nil
}
