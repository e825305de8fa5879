package mem

// MoveUntorn is Move for elements of 2, 4 or 8 bytes that other threads may be reading or writing.
// Go promises whole words when both ranges are aligned to them. Otherwise the pieces here start and end
// between elements, and x86-64 splits a piece only at a cache line, which no element crosses.
// arm64 may split an unaligned access anywhere, so there each one is aligned.
func MoveUntorn(to, from Addr, n int) {
	switch bulk, skew := n&^(pieceSize-1), to|from|Addr(n); {
	case skew%8 == 0:
		Move(to, from, n)
	case WeakOrder && skew%4 == 0:
		moveEach[uint32](to, from, n/4)
	case WeakOrder:
		moveEach[uint16](to, from, n/2)
	case to < from:
		for i := 0; i < bulk; i += pieceSize {
			movePiece(to.Plus(i), from.Plus(i))
		}
		moveRest(to.Plus(bulk), from.Plus(bulk), n-bulk)
	default:
		moveRest(to.Plus(bulk), from.Plus(bulk), n-bulk)
		for i := bulk - pieceSize; i >= 0; i -= pieceSize {
			movePiece(to.Plus(i), from.Plus(i))
		}
	}
}

func moveEach[T uint16 | uint32](to, from Addr, count int) {
	targets, sources := Slice[T](to, count), Slice[T](from, count)
	for i := range count {
		if to > from {
			i = count - 1 - i
		}
		targets[i] = sources[i]
	}
}

const pieceSize = 16

func movePiece(to, from Addr) {
	first, second := *At[uint64](from), *At[uint64](from + 8)
	*At[uint64](to), *At[uint64](to + 8) = first, second
}

// moveRest moves less than a piece, as two accesses that may overlap each other.
func moveRest(to, from Addr, n int) {
	switch {
	case n >= 8:
		moveEnds[uint64](to, from, n-8)
	case n >= 4:
		moveEnds[uint32](to, from, n-4)
	case n >= 2:
		moveEnds[uint16](to, from, 0)
	}
}

func moveEnds[T uint16 | uint32 | uint64](to, from Addr, last int) {
	first, second := *At[T](from), *At[T](from.Plus(last))
	*At[T](to), *At[T](to.Plus(last)) = first, second
}
