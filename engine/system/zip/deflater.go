package zip

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/engine/zstream"
	"actorjvm/heap"
)

func (z *Zip) deflaterNatives() []vm.Native {
	return append(streamNatives(&z.deflaters),
		vm.Func3("init", func(_ *vm.Thread, level, strategy int32, nowrap bool) (stream, error) {
			deflater, err := z.writers.NewDeflater(int(level), zstream.Strategy(strategy), nowrap)
			if err != nil {
				return 0, usageException(err)
			}
			return z.deflaters.Add(deflater), nil
		}),
		vm.Func10("deflateBytesBytes", func(t *vm.Thread, _ heap.Ref, s stream, in heap.Ref, inAt, inLength int32, out heap.Ref, outAt, outLength, flush, change int32) (int64, error) {
			return z.deflate(t, s, inArray(t, in, inAt, inLength), inArray(t, out, outAt, outLength), flush, change)
		}),
		vm.Func9("deflateBytesBuffer", func(t *vm.Thread, _ heap.Ref, s stream, in heap.Ref, inAt, inLength int32, out bridge.Address, outLength, flush, change int32) (int64, error) {
			return z.deflate(t, s, inArray(t, in, inAt, inLength), inMemory(t, out, outLength), flush, change)
		}),
		vm.Func9("deflateBufferBytes", func(t *vm.Thread, _ heap.Ref, s stream, in bridge.Address, inLength int32, out heap.Ref, outAt, outLength, flush, change int32) (int64, error) {
			return z.deflate(t, s, inMemory(t, in, inLength), inArray(t, out, outAt, outLength), flush, change)
		}),
		vm.Func8("deflateBufferBuffer", func(t *vm.Thread, _ heap.Ref, s stream, in bridge.Address, inLength int32, out bridge.Address, outLength, flush, change int32) (int64, error) {
			return z.deflate(t, s, inMemory(t, in, inLength), inMemory(t, out, outLength), flush, change)
		}),
	)
}

// deflate takes a change of parameters as one bit that asks for it, two of strategy, and the level above them.
func (z *Zip) deflate(t *vm.Thread, s stream, in, out *span, flush, change int32) (int64, error) {
	deflater := z.deflaters.Get(s)
	if change&1 != 0 {
		if err := deflater.SetParams(int(change>>3), zstream.Strategy(change>>1&3)); err != nil {
			return 0, usageException(err)
		}
	}
	var finished bool
	err := z.pump(t, in, out, func(input, room []byte, last bool) (consumed, produced int, stop bool, err error) {
		mode := zstream.NoFlush
		if last {
			mode = zstream.Flush(flush)
		}
		consumed, produced, finished, err = deflater.Deflate(input, room, mode)
		return consumed, produced, finished, err
	})
	return progress(in, out, finished, false), usageException(err)
}
