package inspect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/threads"
)

// dump is a thread dump in the making. Its wording is HotSpot's, which people and their tools know.
type dump struct {
	strings.Builder
	*Snapshot
}

// Dump describes the platform threads, and the deadlocks among all threads. It runs no Java code.
func Dump(t *vm.Thread, vmName string) string {
	var d dump
	Take(t, func(s *Snapshot) {
		d.Snapshot = s
		d.printf("%s\nFull thread dump %s:\n\n", t.VM.WallClock().Format(time.DateTime), vmName)
		for _, thread := range s.Threads {
			if !thread.Virtual {
				d.heading(thread)
				d.stack(thread)
				d.printf("\n")
			}
		}
		cycles := s.Deadlocks(false)
		for _, cycle := range cycles {
			d.deadlock(cycle)
		}
		if len(cycles) == 1 {
			d.printf("Found 1 deadlock.\n\n")
		} else if len(cycles) > 1 {
			d.printf("Found %d deadlocks.\n\n", len(cycles))
		}
	})
	return d.String()
}

func (d *dump) printf(format string, args ...any) { _, _ = fmt.Fprintf(d, format, args...) }

// name is quoted so that no name can pass for more lines of the dump.
func (d *dump) name(thread *Thread) string { return fmt.Sprintf("%q", thread.live.Name()) }

func wordsFor(state threads.State) (activity, name string) {
	switch state {
	case threads.Sleeping:
		return "waiting on condition", "TIMED_WAITING (sleeping)"
	case threads.Waiting:
		return "in Object.wait()", "WAITING (on object monitor)"
	case threads.TimedWaiting:
		return "in Object.wait()", "TIMED_WAITING (on object monitor)"
	case threads.Parked:
		return "waiting on condition", "WAITING (parking)"
	case threads.TimedParked:
		return "waiting on condition", "TIMED_WAITING (parking)"
	case threads.Blocked:
		return "waiting for monitor entry", "BLOCKED (on object monitor)"
	}
	return "runnable", "RUNNABLE"
}

func (d *dump) heading(thread *Thread) {
	daemon, priority := "", int32(0)
	if thread.live.IsDaemon() {
		daemon = " daemon"
	}
	if fields := d.asker.ThreadFields(thread.Object.Get()); fields != heap.Null {
		priority = vm.Field[int32](d.asker, fields, "priority")
	}
	activity, state := wordsFor(thread.State)
	d.printf("%s #%d%s prio=%d os_prio=0 cpu=%.2fms tid=0x%016x nid=0x%x %s\n   java.lang.Thread.State: %s\n", d.name(thread), thread.ID,
		daemon, priority, thread.live.RunTime().Seconds()*1000, thread.live.Token(), thread.ID, activity, state)
}

func (d *dump) object(h vm.Handle) (address, class string) {
	t, object := d.asker, h.Get()
	if class = "a " + t.ClassOf(object).JavaName(); t.ClassOf(object) == t.VM.Area.ClassClass {
		class += " for " + t.VM.Reflected(object).JavaName()
	}
	return fmt.Sprintf("0x%016x", t.VM.Heap.Addr(object)), class
}

func (d *dump) lock(verb string, h vm.Handle) {
	address, class := d.object(h)
	d.printf("\t- %s <%s> (%s)\n", verb, address, class)
}

func (d *dump) stack(thread *Thread) {
	d.Detail(thread, vm.MaxTraceDepth)
	lockedAt := func(depth int) {
		for _, m := range thread.Monitors {
			if m.Depth == depth {
				d.lock("locked", m.Object)
			}
		}
	}
	for depth, f := range thread.Frames {
		d.printf("\tat %s\n", withModule(f))
		if depth == 0 && thread.Wanted.Get() != heap.Null {
			d.lock(wantingVerb(thread), thread.Wanted)
		}
		lockedAt(depth)
	}
	lockedAt(UnknownDepth)
}

func wantingVerb(thread *Thread) string {
	waits := slices.ContainsFunc(thread.Monitors, func(m Monitor) bool { return m.Object.Get() == thread.Wanted.Get() })
	switch {
	case thread.IsParked():
		return "parking to wait for "
	case thread.State != threads.Blocked:
		return "waiting on"
	case waits:
		return "waiting to re-lock in wait()"
	}
	return "waiting to lock"
}

func withModule(f vm.Frame) string {
	module := f.Method.Class.Module()
	if module.Name == "" {
		return f.String()
	}
	return strings.Replace(f.String(), "(", "("+strings.TrimSuffix(module.Name+"@"+module.Version, "@")+"/", 1)
}

func (d *dump) deadlock(cycle []*Thread) {
	d.printf("Found one Java-level deadlock:\n=============================\n")
	for _, thread := range cycle {
		address, class := d.object(thread.Wanted)
		if d.printf("%s:\n", d.name(thread)); thread.IsParked() {
			d.printf("  waiting for ownable synchronizer %s, (%s),\n", address, class)
		} else {
			d.printf("  waiting to lock monitor %s (object %[1]s, %s),\n", address, class)
		}
		d.printf("  which is held by %s\n\n", d.name(thread.Owner))
	}
	d.printf("Java stack information for the threads listed above:\n===================================================\n")
	for _, thread := range cycle {
		d.printf("%s:\n", d.name(thread))
		d.stack(thread)
	}
	d.printf("\n")
}
