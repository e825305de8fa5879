package lang

import (
	"encoding/binary"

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
