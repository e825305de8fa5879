package lang

import (
	"encoding/binary"
	"os"
	"time"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

func systemNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		streamSetter("setIn0", "in"), streamSetter("setOut0", "out"), streamSetter("setErr0", "err"),
		vm.Func0("currentTimeMillis", func(t *vm.Thread) (int64, error) { return t.VM.WallClock().UnixMilli(), nil }),
		vm.Func0("nanoTime", nanoTime),
		vm.Proc5("arraycopy", arraycopy),
		vm.Func1("identityHashCode", identityHash),
		vm.Func1("mapLibraryName", mapLibraryName),
	}
}

// streamSetter writes a field that is final in name only (JLS 17.5.4). It is the program's write, so that a check undoes it.
func streamSetter(name, field string) vm.Native {
	return vm.Proc1(name, func(t *vm.Thread, stream heap.Ref) error {
		system := t.VM.Area.Boot.Loaded("java/lang/System")
		at := jmm.Location{Object: system.Mirror, Offset: system.FieldNamed(field).Offset, Kind: 'L', Origin: jmm.ByProgram}
		t.Memory.Store(at, jmm.Volatile, vm.Bits(stream))
		return nil
	})
}

func nanoTime(t *vm.Thread) (int64, error) { return t.VM.NanoTime(), nil }

func bigEndian() bool { return binary.NativeEndian.Uint16([]byte{0, 1}) == 1 }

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

func (l *Library) vmNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initialize"), // registers natives
		vm.Func0("latestUserDefinedLoader0", latestUserLoader),
		vm.Constant("getuid", int64(os.Getuid())), vm.Constant("geteuid", int64(os.Geteuid())),
		vm.Constant("getgid", int64(os.Getgid())), vm.Constant("getegid", int64(os.Getegid())),
		vm.Func1("getNanoTimeAdjustment", nanosSince),
		vm.Func0("getRuntimeArguments", build.Strings(l.config.Arguments)),
	}
}

func latestUserLoader(t *vm.Thread) (heap.Ref, error) {
	for f := range t.Frames() {
		if loader := f.Method.Class.Loader; !loader.Privileged && loader.Resolver == nil && !reflection.IsPlumbing(f) {
			return t.VM.Heap.Deref(loader.Object), nil
		}
	}
	return heap.Null, nil
}

// nanosSince is the time since a second of the epoch, or -1 if that is too far off.
func nanosSince(t *vm.Thread, second int64) (int64, error) {
	now := t.VM.WallClock()
	if second <= now.Unix()-1<<32 || second >= now.Unix()+1<<32 {
		return -1, nil
	}
	return int64(now.Sub(time.Unix(second, 0))), nil
}

// archiveNatives say that there is no class data archive.
func archiveNatives() []vm.Native {
	return []vm.Native{
		vm.Constant("isDumpingClassList0", false), vm.Constant("isDumpingArchive0", false), vm.Constant("isSharingEnabled0", false),
		vm.Constant("getCDSConfigStatus", int32(0)),
		vm.Func1("needsClassInitBarrier0", func(*vm.Thread, heap.Ref) (bool, error) { return false, nil }),
		vm.Constant("getRandomSeedForDumping", int64(0)), vm.Nothing("initializeFromArchive"),
	}
}

// perfNatives keep the library's counters in ordinary buffers, since no tool attaches to read them.
func perfNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("registerNatives"),
		vm.Func5("createLong", func(t *vm.Thread, _, _ heap.Ref, _, _ int32, value int64) (heap.Ref, error) {
			array, err := t.NewBytes(binary.NativeEndian.AppendUint64(nil, uint64(value)))
			if err != nil {
				return heap.Null, err
			}
			buffer, err := t.CallStatic("java/nio/ByteBuffer", "wrap", "([B)Ljava/nio/ByteBuffer;", vm.Bits(array))
			return heap.Ref(buffer), err
		}),
		vm.Func1("highResCounter", func(t *vm.Thread, _ heap.Ref) (int64, error) { return nanoTime(t) }),
		vm.Func1("highResFrequency", func(*vm.Thread, heap.Ref) (int64, error) { return int64(time.Second), nil }),
	}
}
