package check

import (
	"fmt"
	"slices"
	"strings"

	"actorjvm/actors"
	"actorjvm/classloader"
	"actorjvm/heap"
	"actorjvm/jmm/model"
	"actorjvm/jmm/sample"
)

// note is what a story needs of an event beyond the model's record.
type note struct {
	thread heap.Ref
	// callee is the method of the library that the program had called, if the event is in one.
	callee *classloader.Method
}

// story tells the program's own steps on what its threads share. A call of the library is one step for as long as it keeps its turn.
func (c *Checker) story(f *Finding) (steps []Step) {
	const mostSteps, mostLookedAt = 40, 2000
	x := c.course.Execution
	shared, endless := sharedVariables(x), c.course.Ending == sample.Hung || c.course.Ending == sample.TooLong
	calls := map[int]Step{} // by thread, the call that it was last seen in
	for i := range x.Events {
		e := &x.Events[i]
		stale, racing := slices.Contains(c.course.Stale[:min(len(c.course.Stale), mostLookedAt)], e.ID), slices.Contains(f.racing, e.ID)
		if endless && i >= mostLookedAt {
			break
		}
		if !stale && !racing && (e.Site == 0 || (e.Offset >= 0 || e.Offset == actors.ClassOffset) && !shared[e.Variable] && e.Op != actors.Fence) {
			continue
		}
		step := Step{Thread: c.nameOf(c.notes[i].thread), Place: c.placeAt(e.Site), Stale: stale, Racing: racing}
		if step.Text = c.tell(e, stale, racing); step.Text == "" {
			continue
		}
		last := len(steps) - 1
		if call, isCall := strings.CutPrefix(step.Text, "calls "); isCall && calls[e.Thread] == step {
			if steps[last].Thread != step.Thread {
				steps = append(steps, Step{Thread: step.Thread, Place: step.Place, Text: "goes on in " + call})
			}
			continue
		}
		if e.Offset != actors.StartOffset {
			calls[e.Thread] = step // a call goes on after a thread that it starts
		}
		if last < 0 || steps[last] != step && (!endless || !slices.Contains(steps, step)) {
			steps = append(steps, step)
		}
	}
	if skipped := len(steps) - mostSteps; skipped > 0 {
		// A stale read or a racing access is the heart of its story, however early it comes.
		early := slices.DeleteFunc(slices.Clone(steps[:skipped]), func(s Step) bool { return !s.Stale && !s.Racing })
		early = early[:min(len(early), mostSteps/4)]
		f.Omitted, steps = skipped-len(early), append(early, steps[skipped:]...)
	}
	return steps
}

// sharedVariables are those that some thread writes and more than one accesses.
func sharedVariables(x *model.Execution) map[actors.Variable]bool {
	shared, user := map[actors.Variable]bool{}, map[actors.Variable]int{}
	for i := range x.Events {
		e := &x.Events[i]
		if other, used := user[e.Variable]; used && other != e.Thread && len(x.Writes(e.Variable)) > 0 {
			shared[e.Variable] = true
		}
		user[e.Variable] = e.Thread
	}
	return shared
}

// tell is empty for an event that is not worth a step.
func (c *Checker) tell(e *model.Event, stale, racing bool) string {
	callee := c.notes[e.ID].callee
	switch {
	case e.Offset == actors.StartOffset && e.Writes():
		return "starts " + c.nameOf(e.Object)
	case stale || racing:
	case callee == nil:
		if e.Offset >= 0 && e.Mode == actors.Opaque && e.Traits&actors.Immediate != 0 {
			return "" // the VM's own, such as a thread's state
		}
	case callee.Class == c.machine.Known.Thread && callee.Name == "join":
		if e.Offset == actors.MonitorOffset && e.Op == actors.Write && !c.isAliveAt(e) {
			return "has joined " + c.nameOf(e.Object)
		}
		return ""
	case callee.Class == c.machine.Known.Thread && callee.Name == "start", callee.Name == "<init>":
		return ""
	case callee.Class == c.machine.Area.Object, callee.Name == "park" || callee.Name == "unpark":
		if e.Offset >= 0 {
			return ""
		}
	case c.library.natureOf(callee).treatment != helper:
		return "calls " + methodName(callee)
	}
	switch {
	case e.Op == actors.Fence:
		return fmt.Sprintf("%s fence", e.Mode)
	case e.Op == actors.Freeze, e.Traits&actors.SecondHalf != 0 && !stale:
		return ""
	case e.Offset < 0:
		return c.tellSynchronization(e, callee != nil)
	}
	return c.tellAccess(e, stale)
}

// isAliveAt reports whether the thread whose monitor an event is on has any later event.
func (c *Checker) isAliveAt(e *model.Event) bool {
	return slices.ContainsFunc(c.notes[e.ID:], func(n note) bool { return n.thread == e.Object }) ||
		slices.ContainsFunc(c.threads, func(t *thread) bool { return t.Object == e.Object && t.Task != nil })
}

func (c *Checker) tellSynchronization(e *model.Event, inLibrary bool) string {
	switch signals := e.Writes() && e.Value == 1; {
	case e.Offset == actors.MonitorOffset && inLibrary && !signals:
		return "waits in " + c.world.ObjectName(e.Object)
	case e.Offset == actors.MonitorOffset && signals:
		return "locks " + c.world.ObjectName(e.Object)
	case e.Offset == actors.MonitorOffset:
		return "unlocks " + c.world.ObjectName(e.Object)
	case e.Offset == actors.WaitSetOffset:
		return "notifies " + c.world.ObjectName(e.Object) + ", in which nobody waits"
	case e.Offset == actors.ClassOffset && e.Value == initializing:
		return "begins to initialise " + classloader.Dotted(c.machine.Reflected(e.Object).Name)
	case e.Offset == actors.ClassOffset, e.Offset == actors.StartOffset:
		return ""
	case signals:
		return "wakes " + c.nameOf(e.Object)
	case e.Writes():
		return "is woken"
	}
	return "wakes up by itself: a time-out, or a spurious wake-up"
}

func (c *Checker) tellAccess(e *model.Event, stale bool) string {
	name, mode := c.variableName(e.Variable), ""
	if e.Mode != actors.Plain {
		mode = fmt.Sprintf(" (%s)", e.Mode)
	}
	switch {
	case e.Op == actors.Write:
		return fmt.Sprintf("writes %s = %s%s", name, c.valueText(e.Variable, e.Value), mode)
	case e.Op == actors.Update:
		return fmt.Sprintf("changes %s from %s to %s", name, c.valueText(e.Variable, e.Found), c.valueText(e.Variable, e.Value))
	case e.Attempt:
		return fmt.Sprintf("fails to change %s, which is %s", name, c.valueText(e.Variable, e.Found))
	case e.Traits&actors.SecondHalf != 0:
		name = "the upper half of " + name
	}
	text := fmt.Sprintf("reads %s = %s%s", name, c.valueText(e.Variable, e.Found), mode)
	x := c.course.Execution
	if id, misses := x.Missed(e); stale && misses {
		missed := &x.Events[id]
		text += fmt.Sprintf("; the write of %s%s is not yet visible", c.valueText(e.Variable, missed.Value), at(c.placeAt(missed.Site)))
	} else if e.Early {
		text += "; that write is yet to come"
	}
	return text
}
