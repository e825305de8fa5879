package classfile

import "encoding/binary"

// Reader reads the big-endian items of a class file or an attribute.
// Past the end it gives zeros and remembers it, so that callers check once.
type Reader struct {
	data  []byte
	at    int
	short bool
}

// NewReader reads data from its start.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Short reports whether a read went past the end.
func (r *Reader) Short() bool { return r.short }

// Done reports whether exactly all the bytes were read.
func (r *Reader) Done() bool { return !r.short && r.left() == 0 }

func (r *Reader) left() int { return len(r.data) - r.at }

func (r *Reader) overrun() { r.at, r.short = len(r.data), true }

// U1 reads one byte.
func (r *Reader) U1() uint8 {
	if r.left() < 1 {
		r.overrun()
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

// U2 reads two bytes.
func (r *Reader) U2() uint16 {
	if r.left() < 2 {
		r.overrun()
		return 0
	}
	r.at += 2
	return binary.BigEndian.Uint16(r.data[r.at-2:])
}

func (r *Reader) u4() uint32 {
	if r.left() < 4 {
		r.overrun()
		return 0
	}
	r.at += 4
	return binary.BigEndian.Uint32(r.data[r.at-4:])
}

func (r *Reader) bytes(n int) []byte {
	if n < 0 || n > r.left() {
		r.overrun()
		return nil
	}
	r.at += n
	return r.data[r.at-n : r.at : r.at]
}

// count reads the length of a table whose rows take at least rowSize bytes.
// It refuses one that cannot fit, so that what is allocated stays in proportion to the input.
func (r *Reader) count(rowSize int) int {
	n := int(r.U2())
	if n*rowSize > r.left() {
		r.overrun()
		return 0
	}
	return n
}

func (r *Reader) indices() []uint16 {
	n := r.count(2)
	if n == 0 {
		return nil
	}
	list := make([]uint16, n)
	for i := range list {
		list[i] = r.U2()
	}
	return list
}

func (r *Reader) attributes(pool *Pool) Attributes {
	n := r.count(6)
	start := r.at
	for range n {
		r.U2()
		r.bytes(int(r.u4()))
	}
	return Attributes{pool: pool, data: r.data[start:r.at]}
}
