package management

import (
	"math"
	"slices"

	"actorjvm/engine/inspect"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

func (b *Beans) threadNatives() []vm.Native {
	// An actor has no time in the kernel that is its own, so its user time is all its time.
	runTime := func(asker, t *vm.Thread) int64 {
		if t == asker {
			return int64(t.OwnRunTime())
		}
		return int64(t.RunTime())
	}
	return slices.Concat(
		meter("getThreadTotalCpuTime", runTime), meter("getThreadUserCpuTime", runTime),
		meter("getThreadAllocatedMemory", func(_, t *vm.Thread) int64 { return t.Allocated() }),
		[]vm.Native{
			vm.Func0("getTotalThreadAllocatedMemory", totalAllocated),
			switching("setThreadCpuTimeEnabled0", func(on bool) { b.cpuTimeOff.Store(!on) }),
			switching("setThreadAllocatedMemoryEnabled0", func(on bool) { b.allocationOff.Store(!on) }),
			vm.Proc1("setThreadContentionMonitoringEnabled0", func(t *vm.Thread, on bool) error {
				t.VM.TimeContention(on)
				return nil
			}),
			vm.Proc1("resetContentionTimes0", resetContention),
			vm.Proc0("resetPeakThreadCount0", func(t *vm.Thread) error {
				t.VM.ResetPeak()
				return nil
			}),
			vm.Func0("findDeadlockedThreads0", deadlocked(false)),
			vm.Func0("findMonitorDeadlockedThreads0", deadlocked(true)),
			vm.Func0("getThreads", inspect.PlatformThreads),
			vm.Proc3("getThreadInfo1", fillInfos),
			vm.Func4("dumpThreads0", infos),
		})
}

func longs(t *vm.Thread, array heap.Ref) []int64 {
	values := make([]int64, t.Length(array))
	for i := range values {
		values[i] = vm.GetElement[int64](t, array, int32(i))
	}
	return values
}

// meter declares the natives that measure one thread, where 0 is the current one, and several.
func meter(name string, read func(asker, t *vm.Thread) int64) []vm.Native {
	measure := func(t *vm.Thread, ids ...int64) []int64 {
		values := slices.Repeat([]int64{undefined}, len(ids))
		t.StopTheWorld("ThreadDump", func() {
			byID := map[int64]int64{}
			for _, other := range t.VM.Threads() {
				if other.Self != heap.Null && !other.IsVirtual() {
					byID[inspect.ID(t, other.Self)] = read(nil, other)
				}
			}
			for i, id := range ids {
				if value, alive := byID[id]; alive {
					values[i] = value
				}
			}
		})
		return values
	}
	return []vm.Native{
		vm.Func1(name+"0", func(t *vm.Thread, id int64) (int64, error) {
			if id == 0 {
				return read(t, t), nil
			}
			return measure(t, id)[0], nil
		}),
		vm.Proc2(name+"1", func(t *vm.Thread, ids, results heap.Ref) error {
			kept := t.Keep(results)
			for i, value := range measure(t, longs(t, ids)...) {
				vm.SetElement(t, kept.Get(), int32(i), value)
			}
			return nil
		}),
	}
}

func totalAllocated(t *vm.Thread) (total int64, _ error) {
	t.StopTheWorld("ThreadDump", func() {
		total = t.VM.Census().AllocatedByEnded
		for _, other := range t.VM.Threads() {
			total += other.Allocated()
		}
	})
	return total, nil
}

// resetContention is only ever asked to reset all threads.
func resetContention(t *vm.Thread, _ int64) error {
	t.StopTheWorld("ThreadDump", func() {
		for _, other := range t.VM.Threads() {
			other.SettleContention()
			other.Contention.Blocked.Time, other.Contention.Waited.Time = 0, 0
		}
	})
	return nil
}

func objectOf(thread *inspect.Thread) build.Maker {
	if thread == nil {
		return build.Null
	}
	return build.Kept(thread.Object)
}

func deadlocked(monitorsOnly bool) func(*vm.Thread) (heap.Ref, error) {
	return func(t *vm.Thread) (heap.Ref, error) {
		var all []*inspect.Thread
		inspect.Take(t, func(s *inspect.Snapshot) { all = slices.Concat(s.Deadlocks(monitorsOnly)...) })
		if all = slices.DeleteFunc(all, func(thread *inspect.Thread) bool { return thread.Virtual }); len(all) == 0 {
			return heap.Null, nil
		}
		return build.Array("java/lang/Thread", all, objectOf)(t)
	}
}

// chosen is the platform threads that have these ids, with nil where none has. Nil ids choose all.
func chosen(s *inspect.Snapshot, ids []int64) []*inspect.Thread {
	all := slices.DeleteFunc(slices.Clone(s.Threads), func(thread *inspect.Thread) bool { return thread.Virtual })
	if ids == nil {
		return all
	}
	found := make([]*inspect.Thread, len(ids))
	for i, id := range ids {
		if at, has := slices.BinarySearchFunc(all, id, func(thread *inspect.Thread, id int64) int { return int(thread.ID - id) }); has {
			found[i] = all[at]
		}
	}
	return found
}

const infoClass = "java/lang/management/ThreadInfo"

func infos(t *vm.Thread, idArray heap.Ref, monitors, synchronizers bool, maxDepth int32) (heap.Ref, error) {
	var ids []int64
	if idArray != heap.Null {
		ids = longs(t, idArray)
	}
	if maxDepth < 0 {
		maxDepth = math.MaxInt32
	}
	var found []*inspect.Thread
	inspect.Take(t, func(s *inspect.Snapshot) {
		found = chosen(s, ids)
		for _, thread := range found {
			if thread == nil {
				continue
			}
			s.Detail(thread, int(maxDepth))
			thread.Monitors = slices.DeleteFunc(thread.Monitors, func(m inspect.Monitor) bool {
				waitedIn := m.Object.Get() == thread.Wanted.Get() && !thread.IsParked()
				return !monitors || waitedIn || m.Depth >= len(thread.Frames)
			})
		}
		if synchronizers {
			s.FindSynchronizers()
		}
	})
	timed := t.VM.TimesContention()
	return build.Array(infoClass, found, func(thread *inspect.Thread) build.Maker { return info(thread, timed) })(t)
}

func fillInfos(t *vm.Thread, ids heap.Ref, maxDepth int32, into heap.Ref) error {
	kept := t.Keep(into)
	made, err := infos(t, ids, false, false, maxDepth)
	for i := int32(0); err == nil && i < t.Length(made); i++ {
		vm.SetElement(t, kept.Get(), i, vm.GetElement[heap.Ref](t, made, i))
	}
	return err
}

func info(thread *inspect.Thread, timed bool) build.Maker {
	if thread == nil {
		return build.Null
	}
	millis := func(s vm.Spells) build.Argument {
		if timed {
			return build.Bits(s.Time.Milliseconds())
		}
		return build.Bits(undefined)
	}
	const inNative = 0x400000
	state, c := int32(thread.State), thread.Contention
	if thread.InNative {
		state |= inNative
	}
	var depths []int32
	for _, m := range thread.Monitors {
		depths = append(depths, int32(m.Depth))
	}
	const object = "java/lang/Object"
	return build.New(infoClass, "(Ljava/lang/Thread;IL"+object+";Ljava/lang/Thread;JJJJ[L"+build.TraceElement+";[L"+object+";[I[L"+object+";)V",
		build.Ref(objectOf(thread)), build.Bits(state), build.Ref(build.Kept(thread.Wanted)), build.Ref(objectOf(thread.Owner)),
		build.Bits(c.Blocked.Count), millis(c.Blocked), build.Bits(c.Waited.Count), millis(c.Waited), build.Ref(build.Trace(thread.Frames)),
		build.Ref(build.Array(object, thread.Monitors, func(m inspect.Monitor) build.Maker { return build.Kept(m.Object) })),
		build.Ref(build.Numbers(depths)), build.Ref(build.Array(object, thread.Synchronizers, build.Kept)))
}
