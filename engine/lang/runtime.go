package lang

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (l *Library) runtimeNatives() []vm.Native {
	measure := func(name string, bytes func(*heap.Heap) int) vm.Native {
		return vm.Func1(name, func(t *vm.Thread, _ heap.Ref) (int64, error) { return int64(bytes(t.VM.Heap)), nil })
	}
	capacity := func(h *heap.Heap) int { return min(h.Usage().Total().Capacity, h.Max()) }
	return []vm.Native{
		vm.Func1("availableProcessors", func(*vm.Thread, heap.Ref) (int32, error) { return int32(l.config.Cores), nil }),
		measure("maxMemory", (*heap.Heap).Max),
		measure("totalMemory", capacity),
		measure("freeMemory", func(h *heap.Heap) int { return max(0, capacity(h)-h.Usage().Total().Used) }),
		vm.Proc1("gc", func(t *vm.Thread, _ heap.Ref) error {
			if !t.VM.Heap.Config().IgnoreExplicit {
				t.CollectFully("System.gc()")
			}
			return nil
		}),
	}
}

func (l *Library) halt(t *vm.Thread, status int32) error {
	l.flushForeign(t)
	l.config.Halt(int(status))
	t.BlockForever()
	return nil
}
