package check

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// isIdle reports whether a stack is that of a pool's thread that waits for work.
func isIdle(stack []vm.Frame) bool {
	for _, f := range stack {
		switch f.Method.Class.Name + "." + f.Method.Name {
		case "java/util/concurrent/ThreadPoolExecutor.getTask", "java/util/concurrent/ForkJoinPool.awaitWork":
			return true
		case "java/util/TimerThread.mainLoop":
			return !slices.ContainsFunc(stack, isOwnFrame)
		}
	}
	return false
}

// standstill is nil if the threads are only daemons and idle ones.
func (c *Checker) standstill(kind Kind, threads []*thread) *Finding {
	f, matters := &Finding{Kind: kind}, false
	var blocked, spinning []string
	for _, t := range threads {
		request := c.course.Pending(t.Number)
		if request == nil || isIdle(t.stack()) {
			continue
		}
		matters = matters || !t.Daemon
		does, list := "spins", &spinning
		if c.course.IsBlockedForGood(t.Number) {
			does, list = t.awaited(request), &blocked
		}
		who := t.involved(does + t.holdings())
		f.Threads, *list = append(f.Threads, who), append(*list, who.Thread)
	}
	if !matters {
		return nil
	}
	if f.Summary = strings.Join(blocked, ", ") + " can never go on"; len(spinning) > 0 {
		f.Summary = strings.Join(spinning, ", ") + " can spin for ever"
	}
	return f
}

func (t *thread) holdings() string {
	var names []string
	for _, entry := range t.Java.Held() {
		if name := t.checker.world.ObjectName(entry.Object()); t.Holds(entry.Object()) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if names == nil {
		return ""
	}
	return ", while it holds the monitor of " + strings.Join(names, " and ")
}

// awaited says what a blocked thread waits for, and who has it.
func (t *thread) awaited(request *actors.Access) string {
	c, java := t.checker, t.checker.inspector()
	switch object := request.Object; t.awaitedOffset(request) {
	case actors.MonitorOffset:
		text := "waits for the monitor of " + c.world.ObjectName(object)
		if holder := t.obstructor(); holder != nil {
			text += ", which " + holder.name() + " holds"
		}
		return text
	case actors.ClassOffset:
		class := c.machine.Reflected(object)
		return fmt.Sprintf("waits for class %s, which %s is initialising", classloader.Dotted(class.Name), c.classes[class].by.name())
	case actors.WakeUpOffset:
		switch {
		case t.WaitsIn == heap.Null:
			return "sleeps"
		case c.isThread(t.WaitsIn):
			return "waits for the end of " + c.nameOf(t.WaitsIn)
		}
		return "waits in " + c.world.ObjectName(t.WaitsIn) + " for a notification that nobody will send"
	}
	if t.isPatient() {
		return "waits for the end of the test"
	}
	blocker := t.blocker()
	if blocker == heap.Null {
		return "is parked, and nobody will unpark it"
	}
	if owner := t.lockOwner(); owner != heap.Null {
		name, _, _ := strings.Cut(classloader.Unqualified(java.ClassOf(blocker).Name), "$")
		return fmt.Sprintf("waits for a %s, which %s holds", name, c.nameOf(owner))
	}
	if _, callee := t.place(); callee != nil && !strings.HasSuffix(callee.Class.Name, "/LockSupport") {
		return "waits in " + methodName(callee) + ", and nobody will wake it"
	}
	return "is parked on " + c.world.ObjectName(blocker) + ", and nobody will unpark it"
}

func (c *Checker) isThread(object heap.Ref) bool {
	return c.inspector().ClassOf(object).IsSubclassOf(c.machine.Known.Thread)
}
