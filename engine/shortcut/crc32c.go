package shortcut

import (
	"hash/crc32"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// The library keeps the register, and hash/crc32 its complement.
func crc32cShortcuts() []vm.Native {
	over := func(t *vm.Thread, register int32, length int, slice func(from, to int) []byte) (int32, error) {
		sum, table := ^uint32(register), crc32.MakeTable(crc32.Castagnoli)
		inPieces(t, length, func(from, to int) { sum = crc32.Update(sum, table, slice(from, to)) })
		return int32(^sum), nil
	}
	return []vm.Native{
		vm.Func4("updateBytes", func(t *vm.Thread, register int32, array heap.Ref, start, end int32) (int32, error) {
			input, fits := runOf(t, array, start, int(end)-int(start))
			if !fits {
				return 0, vm.ErrDeclined
			}
			return over(t, register, int(end-start), input.slice)
		}),
		vm.Func4("updateDirectByteBuffer", func(t *vm.Thread, register int32, address int64, start, end int32) (int32, error) {
			return over(t, register, int(end-start), func(from, to int) []byte {
				return mem.Slice[byte](mem.Addr(address).Plus(int(start)+from), to-from)
			})
		}).SurvivingTruncation(),
	}
}
