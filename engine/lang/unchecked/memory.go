package unchecked

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

func (u *Unsafe) allocateMemory(_ *vm.Thread, _ heap.Ref, size int64) (int64, error) {
	return int64(u.arena.Allocate(int(size))), nil
}

func (u *Unsafe) reallocateMemory(_ *vm.Thread, _ heap.Ref, block, size int64) (int64, error) {
	moved, err := u.arena.Reallocate(mem.Addr(block), int(size))
	return int64(moved), err
}

func (u *Unsafe) freeMemory(_ *vm.Thread, _ heap.Ref, block int64) error {
	return u.arena.Free(mem.Addr(block))
}

// staging is how many bytes go through the thread's own buffer at a time.
const staging = 4 << 10

func setMemory(t *vm.Thread, _, object heap.Ref, offset, size int64, value int8) error {
	kept, pattern := t.Keep(object), t.Buffer(int(min(size, staging)))
	for i := range pattern {
		pattern[i] = byte(value)
	}
	for done := int64(0); done < size; done += staging {
		t.Memory.WriteBytes(locate(kept.Get(), offset+done, 'B'), pattern[:min(staging, size-done)])
		t.Poll()
	}
	return nil
}

// copyMemory copies in the widest unit that the addresses and the size allow, which Unsafe promises not to tear.
func copyMemory(t *vm.Thread, _, source heap.Ref, from int64, target heap.Ref, to, size int64) error {
	kind, unit := byte('B'), int64(1)
	switch skew := from | to | size; {
	case skew%8 == 0:
		kind, unit = 'J', 8
	case skew%4 == 0:
		kind, unit = 'I', 4
	case skew%2 == 0:
		kind, unit = 'S', 2
	}
	t.Copy(locate(target, to, kind), locate(source, from, kind), int(size/unit))
	return nil
}

func copySwapMemory(t *vm.Thread, self, source heap.Ref, from int64, target heap.Ref, to, size, unit int64) error {
	kept := t.Keep(target)
	err := copyMemory(t, self, source, from, target, to, size)
	for done := int64(0); done < size; done += staging {
		at, piece := locate(kept.Get(), to+done, 'B'), t.Buffer(int(min(staging, size-done)))
		t.Memory.ReadBytes(piece, at)
		swapBytes(piece, int(unit))
		t.Memory.WriteBytes(at, piece)
		t.Poll()
	}
	return err
}

// swapBytes reverses each element of 2, 4 or 8 bytes.
func swapBytes(data []byte, unit int) {
	const lowBytes = 0x00ff00ff00ff00ff
	for ; len(data) >= 8; data = data[8:] {
		word := binary.LittleEndian.Uint64(data)
		if unit == 2 {
			word = word&lowBytes<<8 | word>>8&lowBytes
		} else {
			word = bits.RotateLeft64(bits.ReverseBytes64(word), 8*unit)
		}
		binary.LittleEndian.PutUint64(data, word)
	}
	for element := range slices.Chunk(data, unit) {
		slices.Reverse(element)
	}
}
