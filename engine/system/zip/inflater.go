package zip

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/engine/zstream"
	"actorjvm/heap"
)

func (z *Zip) inflaterNatives() []vm.Native {
	return append(streamNatives(&z.inflaters),
		vm.Nothing("initIDs"),
		vm.Func1("init", func(_ *vm.Thread, nowrap bool) (stream, error) {
			return z.inflaters.Add(zstream.NewInflater(nowrap)), nil
		}),
		vm.Func8("inflateBytesBytes", func(t *vm.Thread, this heap.Ref, s stream, in heap.Ref, inAt, inLength int32, out heap.Ref, outAt, outLength int32) (int64, error) {
			return z.inflate(t, this, s, inArray(t, in, inAt, inLength), inArray(t, out, outAt, outLength))
		}),
		vm.Func7("inflateBytesBuffer", func(t *vm.Thread, this heap.Ref, s stream, in heap.Ref, inAt, inLength int32, out bridge.Address, outLength int32) (int64, error) {
			return z.inflate(t, this, s, inArray(t, in, inAt, inLength), inMemory(t, out, outLength))
		}),
		vm.Func7("inflateBufferBytes", func(t *vm.Thread, this heap.Ref, s stream, in bridge.Address, inLength int32, out heap.Ref, outAt, outLength int32) (int64, error) {
			return z.inflate(t, this, s, inMemory(t, in, inLength), inArray(t, out, outAt, outLength))
		}),
		vm.Func6("inflateBufferBuffer", func(t *vm.Thread, this heap.Ref, s stream, in bridge.Address, inLength int32, out bridge.Address, outLength int32) (int64, error) {
			return z.inflate(t, this, s, inMemory(t, in, inLength), inMemory(t, out, outLength))
		}),
	)
}

func (z *Zip) inflate(t *vm.Thread, this heap.Ref, s stream, in, out *span) (int64, error) {
	inflater, kept := z.inflaters.Get(s), t.Keep(this)
	var finished, needsDictionary bool
	err := z.pump(t, in, out, func(input, room []byte, _ bool) (consumed, produced int, stop bool, err error) {
		consumed, produced, finished, needsDictionary, err = inflater.Inflate(input, room)
		return consumed, produced, finished || needsDictionary, err
	})
	if err != nil {
		vm.SetField(t, kept.Get(), "inputConsumed", in.used)
		vm.SetField(t, kept.Get(), "outputConsumed", out.used)
	}
	return progress(in, out, finished, needsDictionary), bridge.Exception("java/util/zip/DataFormatException", err)
}
