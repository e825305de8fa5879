package check

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm/model"
	"actorjvm/jmm/sample"
)

// What a stale read and an early wake-up add to a finding's cost. A preemption adds one.
const staleCost, oddityCost = 1000, 100

// judge describes what went wrong in an execution that is over and not yet undone, if anything did.
func (c *Checker) judge() *Finding {
	f := c.found
	switch ending := c.course.Ending; {
	case f != nil || c.exited:
	case ending == sample.Stuck:
		f = c.standstill(Deadlock, c.started())
	case ending == sample.Hung, ending == sample.TooLong:
		f = c.standstill(Deadlock, slices.DeleteFunc(slices.Clone(c.started()), func(t *thread) bool { return !t.isBehindCycle() }))
		if f == nil && (ending == sample.Hung || c.waitsInVain()) {
			f = c.standstill(Hang, c.started())
		}
	}
	if f != nil {
		result := &c.course.Result
		f.Weak, f.Output, f.Story, f.digest = len(result.Stale) > 0, c.Output.String(), c.story(f), c.digest(f)
		f.cost = min(len(result.Stale), 3)*staleCost + result.Oddities*oddityCost + min(result.Preemptions, oddityCost-1)
		c.world.ForgetNames()
	}
	return f
}

// digest sums up an execution in terms that do not depend on where objects lie.
func (c *Checker) digest(f *Finding) uint32 {
	hash := uint64(f.Kind[0])
	for i := range c.course.Execution.Events {
		e := &c.course.Execution.Events[i]
		hash = vm.Mix(hash, uint64(e.Thread)<<40|uint64(e.Op)<<32|uint64(uint32(e.Site)))
	}
	return uint32(hash)
}

// inspector reads the heap without being part of the execution.
func (c *Checker) inspector() *vm.Thread { return c.world.Main() }

// nameOf is one line, and numbers the threads that share a name.
func (c *Checker) nameOf(thread heap.Ref) string {
	java := c.inspector()
	given := func(thread heap.Ref) string { return java.Text(vm.Field[heap.Ref](java, thread, "name")) }
	name, earlier := given(thread), 0
	if name == "" {
		// A class's name may lie in the JDK's image, which a finding outlives.
		return strings.Clone(strings.Replace(c.world.ObjectName(thread), "BoundVirtualThread", "VirtualThread", 1))
	}
	for _, t := range c.started() {
		if t.Object == thread && earlier > 0 {
			name = fmt.Sprintf("%s#%d", name, earlier+1)
		} else if t.Object != heap.Null && given(t.Object) == name {
			earlier++
		}
	}
	return strings.Join(strings.Fields(name), " ")
}

func (t *thread) name() string { return t.checker.nameOf(t.Object) }

const mostFrames = 48

func (t *thread) appendStack(frames []vm.Frame) []vm.Frame {
	limit := len(frames) + mostFrames
	for f := range t.Java.Frames() {
		if len(frames) == limit {
			break
		} else if !f.Hidden {
			frames = append(frames, f)
		}
	}
	return frames
}

func (t *thread) stack() []vm.Frame { return t.appendStack(nil) }

func isOwnFrame(f vm.Frame) bool { return isOwn(f.Method.Class) }

// placeOf names the method if the class was compiled without its lines.
func placeOf(f vm.Frame) string {
	if file := f.Method.Class.File.SourceFile(); file != "" && f.Line() >= 0 {
		return fmt.Sprintf("%s:%d", file, f.Line())
	}
	return methodName(f.Method)
}

func (c *Checker) placeAt(site actors.Site) string {
	if site == 0 {
		return ""
	}
	return placeOf(c.world.SiteFrame(site))
}

func involve(thread, does string, stack []vm.Frame) Involved {
	who := Involved{Thread: thread, Does: does, Stack: []string{}}
	if i := slices.IndexFunc(stack, isOwnFrame); i >= 0 {
		who.Place = placeOf(stack[i])
		// What only leads into the program, such as Thread.run, says nothing.
		for !isOwnFrame(stack[len(stack)-1]) {
			stack = stack[:len(stack)-1]
		}
	}
	for _, f := range stack {
		who.Stack = append(who.Stack, f.String())
	}
	return who
}

func (t *thread) involved(does string) Involved { return involve(t.name(), does, t.stack()) }

func stackText(stack []vm.Frame) string {
	return "\tat " + strings.Join(involve("", "", stack).Stack, "\n\tat ")
}

// askOf calls an exception's getter, in one step outside the model. Some compose their messages only then, or keep their causes apart.
func (t *thread) askOf(exception heap.Ref, getter, result string) heap.Ref {
	t.Nesting--
	answer, err := t.Java.CallVirtual(getter, "()L"+result+";", vm.Bits(exception))
	if t.Nesting++; err != nil {
		t.Java.Catch(err)
		return heap.Null
	}
	return heap.Ref(answer)
}

func (t *thread) uncaught(exception heap.Ref) *Finding {
	const mostCauses = 8
	java, f := t.checker.inspector(), &Finding{Kind: Exception}
	for e, last := exception, heap.Null; e != heap.Null && e != last && len(f.Threads) < mostCauses; e, last = t.askOf(e, "getCause", "java/lang/Throwable"), e {
		text := java.ClassOf(e).JavaName()
		if message := t.Java.Text(t.askOf(e, "getMessage", "java/lang/String")); message != "" {
			text += ": " + message
		}
		frames, _ := java.Backtrace(vm.Get[heap.Ref](java, e, java.VM.Known.Backtrace))
		who := involve("", "caused by "+text, frames[:min(len(frames), mostFrames)])
		if e == exception {
			who.Thread, who.Does = t.name(), "throws "+text
			f.Summary, f.signature = who.Thread+" "+who.Does, java.ClassOf(e).Name+who.Place
		}
		f.Threads = append(f.Threads, who)
	}
	return f
}

// witness is an access that may turn out to race.
type witness struct {
	event    model.ID
	from, to int // its stack, in execution.frames
}

// witness keeps a whole stack only of a plain access: the others are many, and seldom race.
func (c *Checker) witness(t *thread, event model.ID, plain bool) int32 {
	from := len(c.frames)
	if plain {
		c.frames = t.appendStack(c.frames)
	}
	c.witnesses = append(c.witnesses, witness{event, from, len(c.frames)})
	return int32(len(c.witnesses) - 1)
}

func (c *Checker) race(first, second witness) *Finding {
	events := c.course.Execution.Events
	variable := events[first.event].Variable
	f := &Finding{Kind: Race, Variable: c.variableName(variable), racing: []model.ID{first.event, second.event}}
	if variable.Object != heap.Null {
		if field := c.world.FieldAt(variable.Object, variable.Offset); field != nil {
			f.Variable, f.signature = fieldName(field), fieldName(field)
		}
	}
	var deeds [2]string
	for i, w := range [...]witness{first, second} {
		e, stack := &events[w.event], c.frames[w.from:w.to]
		if len(stack) == 0 && e.Site != 0 {
			stack = []vm.Frame{c.world.SiteFrame(e.Site)}
		}
		if deeds[i] = "read"; e.Writes() {
			deeds[i] = "write"
		}
		f.Threads = append(f.Threads, involve(c.nameOf(c.notes[e.ID].thread), fmt.Sprintf("%ss it (%s)", deeds[i], e.Mode), stack))
	}
	a, b := f.Threads[0], f.Threads[1]
	f.Summary = fmt.Sprintf("on %s, nothing orders the %s by %s%s before the %s by %s%s", f.Variable, deeds[0], a.Thread, at(a.Place), deeds[1], b.Thread, at(b.Place))
	return f
}

func at(place string) string {
	if place == "" {
		return ""
	}
	return " at " + place
}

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
	for _, entry := range t.Java.HeldLocks() {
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
	switch object := request.Object; request.Offset {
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
	blocker := vm.Field[heap.Ref](java, t.Object, "parkBlocker")
	if blocker == heap.Null {
		return "is parked, and nobody will unpark it"
	}
	if owner := t.lockOwner(); owner != heap.Null {
		name := java.ClassOf(blocker).Name
		name, _, _ = strings.Cut(name[strings.LastIndexByte(name, '/')+1:], "$")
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
