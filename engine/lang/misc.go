package lang

import (
	"encoding/binary"
	"os"
	"time"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/lang/reflection"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The natives of jdk.internal.misc.VM, and of its neighbours for tools that this VM does not have.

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
