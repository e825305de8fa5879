package zip

import (
	"hash/crc32"

	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (z *Zip) checksumNatives(ofArray, ofMemory string, update func(sum uint32, data []byte) uint32) []vm.Native {
	over := func(t *vm.Thread, sum int32, s *span) (int32, error) {
		buffer := z.scratch.Borrow(piece)
		defer z.scratch.Return(buffer)
		for ; s.left() > 0; t.Poll() {
			data := s.peek(t, buffer.Bytes)
			sum, s.used = int32(update(uint32(sum), data)), s.used+int32(len(data))
		}
		return sum, nil
	}
	return []vm.Native{
		vm.Func2("update", func(_ *vm.Thread, sum, b int32) (int32, error) {
			return int32(update(uint32(sum), []byte{byte(b)})), nil
		}),
		vm.Func4(ofArray, func(t *vm.Thread, sum int32, array heap.Ref, offset, length int32) (int32, error) {
			return over(t, sum, inArray(t, array, offset, length))
		}),
		vm.Func4(ofMemory, func(t *vm.Thread, sum int32, at bridge.Address, offset, length int32) (int32, error) {
			return over(t, sum, inMemory(t, at+bridge.Address(offset), length))
		}),
	}
}

func updateCRC32(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) }

// updateAdler32 is RFC 1950's sum, which hash/adler32 cannot continue from a value. A piece cannot overflow it.
func updateAdler32(sum uint32, data []byte) uint32 {
	const modulus = 65521
	taken, low, high := sumVectors(data)
	low, high = low+uint64(sum&0xffff), high+uint64(sum>>16)+taken*uint64(sum&0xffff)
	for _, b := range data[taken:] {
		low += uint64(b)
		high += low
	}
	return uint32(high%modulus<<16 | low%modulus)
}
