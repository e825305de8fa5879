package zip

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// stream is the address of an inflater or a deflater, as the library sees it.
type stream = bridge.Address

// streamNatives are those that Inflater and Deflater have in common.
func streamNatives[T any, S interface {
	*T
	SetDictionary([]byte) error
	Adler() uint32
	Reset()
	Close()
}](streams *bridge.Registry[T]) []vm.Native {
	return []vm.Native{
		vm.Proc4("setDictionary", func(t *vm.Thread, s stream, array heap.Ref, offset, length int32) error {
			return usageException(S(streams.Get(s)).SetDictionary(inArray(t, array, offset, length).all(t)))
		}),
		vm.Proc3("setDictionaryBuffer", func(t *vm.Thread, s stream, at bridge.Address, length int32) error {
			return usageException(S(streams.Get(s)).SetDictionary(inMemory(t, at, length).all(t)))
		}),
		vm.Func1("getAdler", func(_ *vm.Thread, s stream) (int32, error) { return int32(S(streams.Get(s)).Adler()), nil }),
		vm.Proc1("reset", func(_ *vm.Thread, s stream) error {
			S(streams.Get(s)).Reset()
			return nil
		}),
		vm.Proc1("end", func(_ *vm.Thread, s stream) error {
			S(streams.Remove(s)).Close()
			return nil
		}),
	}
}

func usageException(err error) error { return bridge.Exception("IllegalArgumentException", err) }
