package management

import (
	"math"

	"actorjvm/engine/inspect"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

// snapshotOf describes a thread for HotSpotDiagnosticMXBean.dumpThreads, or gives null if it is not alive.
func snapshotOf(t *vm.Thread, object heap.Ref) (heap.Ref, error) {
	const class, parkedFor, entering, waitingIn = "jdk/internal/vm/ThreadSnapshot", int32(0), int32(1), int32(2)
	var thread *inspect.Thread
	kept := t.Keep(object)
	inspect.Take(t, func(s *inspect.Snapshot) {
		if thread = s.Of(kept.Get()); thread != nil {
			s.Detail(thread, math.MaxInt)
		}
	})
	if thread == nil {
		return heap.Null, nil
	}
	blocker := waitingIn
	if thread.IsParked() {
		blocker = parkedFor
	} else if thread.State == threads.Blocked {
		blocker = entering
	}
	name := t.Keep(vm.Field[heap.Ref](t, kept.Get(), "name"))
	return build.Object(class, build.Made("name", build.Kept(name)), build.Value("threadStatus", int32(thread.State)),
		build.Made("stackTrace", build.Trace(thread.Frames)),
		build.Value("blockerTypeOrdinal", blocker), build.Made("blockerObject", build.Kept(thread.Wanted)),
		build.Made("locks", build.Array(class+"$ThreadLock", thread.Monitors, func(m inspect.Monitor) build.Maker {
			return build.Object(class+"$ThreadLock", build.Value("depth", int32(m.Depth)), build.Made("obj", build.Kept(m.Object)))
		})))(t)
}
