package management

import (
	"maps"
	"slices"
	"strconv"

	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// flags are those of HotSpot's that libraries ask about, and that have a true value here. None can be set.
func (b *Beans) flags(t *vm.Thread) map[string]string {
	uses := func(collector pauselog.Collector) string { return strconv.FormatBool(b.config.Collector == collector) }
	return map[string]string{
		"MaxHeapSize": strconv.Itoa(t.VM.Heap.Max()), "InitialHeapSize": strconv.Itoa(b.config.InitialHeap),
		"UseCompressedOops": "true", "ObjectAlignmentInBytes": strconv.Itoa(heap.WordSize),
		"UseSerialGC": uses(pauselog.Serial), "UseParallelGC": uses(pauselog.Parallel), "UseG1GC": uses(pauselog.G1),
	}
}

func (b *Beans) flagNames(t *vm.Thread) []string { return slices.Sorted(maps.Keys(b.flags(t))) }

func (b *Beans) flagNatives() []vm.Native {
	return []vm.Native{
		vm.Nothing("initialize"),
		vm.Func0("getInternalFlagCount", func(t *vm.Thread) (int32, error) { return int32(len(b.flags(t))), nil }),
		vm.Func0("getAllFlagNames", func(t *vm.Thread) (heap.Ref, error) { return build.Strings(b.flagNames(t))(t) }),
		vm.Func3("getFlags", b.fillFlags),
	}
}

// fillFlags describes the named flags, or with null all of them.
func (b *Beans) fillFlags(t *vm.Thread, nameArray, into heap.Ref, count int32) (found int32, _ error) {
	names, kept := b.flagNames(t), t.Keep(into)
	if nameArray != heap.Null {
		names = make([]string, t.Length(nameArray))
		for i := range names {
			names[i] = t.Text(vm.GetElement[heap.Ref](t, nameArray, int32(i)))
		}
	}
	for i, name := range names[:min(len(names), int(count))] {
		if value, known := b.flags(t)[name]; known {
			flag, err := build.Object("com/sun/management/internal/Flag",
				build.Made("name", build.String(name)), build.Made("value", build.String(value)), build.Value("external", true),
				build.Made("origin", build.Static("com/sun/management/VMOption$Origin", "ERGONOMIC")))(t)
			if err != nil {
				return 0, err
			}
			vm.SetElement(t, kept.Get(), int32(i), flag)
			found++
		}
	}
	return found, nil
}
