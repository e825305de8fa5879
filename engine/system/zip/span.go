package zip

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// piece is the most that is worked on between two safepoint polls.
const piece = 16 << 10

// span is the rest of a range of a byte array, or of native memory.
type span struct {
	array  vm.Handle // of null for native memory
	start  int64
	length int32
	used   int32
}

func inArray(t *vm.Thread, array heap.Ref, offset, length int32) *span {
	return &span{array: t.Keep(array), start: int64(offset), length: length}
}

func inMemory(t *vm.Thread, at bridge.Address, length int32) *span {
	return &span{array: t.Keep(heap.Null), start: at, length: length}
}

func (s *span) left() int32 { return s.length - s.used }

func (s *span) location() jmm.Location {
	if next := s.start + int64(s.used); s.array.Get() == heap.Null {
		return jmm.Location{Offset: heap.Offset(next), Kind: 'B'}
	}
	return bridge.ByteAt(s.array.Get(), int32(s.start)+s.used)
}

// peek copies as much as fits into a buffer, and uses none of it up.
func (s *span) peek(t *vm.Thread, buffer []byte) []byte {
	buffer = buffer[:min(len(buffer), int(s.left()))]
	t.Memory.ReadBytes(buffer, s.location())
	return buffer
}

func (s *span) all(t *vm.Thread) []byte { return s.peek(t, make([]byte, s.left())) }

// step works on one piece. Last means that no input follows it.
type step func(in, out []byte, last bool) (consumed, produced int, stop bool, err error)

// pump takes steps until one stops it, the output is full or the input gives nothing more. It is a safepoint.
func (z *Zip) pump(t *vm.Thread, in, out *span, next step) error {
	buffer := z.scratch.Borrow(2 * piece)
	defer z.scratch.Return(buffer)
	for {
		input, room := in.peek(t, buffer.Bytes[:piece]), buffer.Bytes[piece:][:min(piece, out.left())]
		consumed, produced, stop, err := next(input, room, len(input) == int(in.left()))
		t.Memory.WriteBytes(out.location(), room[:produced])
		in.used, out.used = in.used+int32(consumed), out.used+int32(produced)
		last := consumed == len(input) && in.left() == 0 && produced < len(room)
		if err != nil || stop || last || out.left() == 0 || consumed+produced == 0 {
			return err
		}
		t.Poll()
	}
}

// progress packs what a call did as Inflater and Deflater unpack it.
func progress(in, out *span, finished, needsDictionary bool) int64 {
	return int64(uint64(in.used) | uint64(out.used)<<31 | vm.Bits(finished)<<62 | vm.Bits(needsDictionary)<<63)
}
