package zstream

import "encoding/binary"

// bitReader reads the input of one call, least significant bit first. Between calls it holds only the bits that are
// left of a partly read byte, or the start of an item that the input cut short.
type bitReader struct {
	in    []byte
	taken int    // bytes of in that have entered bits
	bits  uint64 // above count: zeros, or bits that will be loaded again
	count uint
}

// fill loads at least 56 bits, or else all the input. That is more than any one item needs.
func (r *bitReader) fill() {
	if rest := r.in[r.taken:]; len(rest) >= 8 {
		r.bits |= binary.LittleEndian.Uint64(rest) << (r.count & 63)
		r.taken += int(63-r.count) / 8
		r.count |= 56
		return
	}
	for ; r.count < 56 && r.taken < len(r.in); r.taken++ {
		r.bits |= uint64(r.in[r.taken]) << (r.count & 63)
		r.count += 8
	}
}

func (r *bitReader) drop(n uint) {
	r.bits >>= n & 63
	r.count -= n
}

// read takes n bits, or nothing if the input has fewer.
func (r *bitReader) read(n uint) (value uint32, ok bool) {
	if r.fill(); r.count < n {
		return 0, false
	}
	value = uint32(r.bits & (1<<n - 1))
	r.drop(n)
	return value, true
}

func (r *bitReader) alignToByte() { r.drop(r.count % 8) }

// giveBack returns to the input the whole bytes that were loaded ahead of need.
func (r *bitReader) giveBack() {
	n := min(int(r.count/8), r.taken)
	r.taken -= n
	r.count -= 8 * uint(n)
	r.bits &= 1<<r.count - 1
}

// readBytes copies input from a byte boundary.
func (r *bitReader) readBytes(out []byte) int {
	r.giveBack()
	n := copy(out, r.in[r.taken:])
	r.taken += n
	return n
}
