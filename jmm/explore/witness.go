package explore

import (
	"cmp"
	"fmt"
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// Describer puts an execution in the words of its source.
type Describer interface {
	ThreadName(thread int) string
	VariableName(actors.Variable) string
	ValueText(v actors.Variable, value uint64) string
	SiteText(actors.Site) string
}

// Witness is one execution, step by step.
type Witness struct {
	Threads []string
	Steps   []Step
}

// Step is an action of a Witness.
type Step struct {
	Thread     int
	Text, Site string
	// Reads marks a step with a Source: the index of the step whose write it sees, or -1 for the initial value.
	Reads  bool
	Source int
	// Missed is the index of an earlier step whose newer write the read does not see, or -1.
	Missed int
}

func newWitness(x *model.Execution, d Describer) *Witness {
	w, steps := &Witness{}, make([]int, len(x.Events))
	for i := range x.Events {
		e := &x.Events[i]
		if steps[i] = len(w.Steps); e.Offset == actors.StepOffset || e.Op == actors.Join && i == len(x.Events)-1 {
			continue
		}
		for len(w.Threads) <= e.Thread {
			w.Threads = append(w.Threads, d.ThreadName(len(w.Threads)))
		}
		step := Step{Thread: e.Thread, Text: describe(e, d), Site: d.SiteText(e.Site), Reads: e.Reads(), Source: int(e.Source), Missed: -1}
		if missed, found := x.Missed(e); found {
			step.Missed = steps[missed]
		}
		w.Steps = append(w.Steps, step)
	}
	for i := range w.Steps {
		if step := &w.Steps[i]; step.Source >= 0 {
			step.Source = steps[step.Source]
		}
	}
	return w
}

// isPlainerThan is a total order, so that the witness that is kept does not depend on which was found first.
func (w *Witness) isPlainerThan(other *Witness) bool {
	return cmp.Or(cmp.Compare(len(w.Steps), len(other.Steps)), slices.CompareFunc(w.Steps, other.Steps, func(a, b Step) int {
		return cmp.Or(cmp.Compare(a.Missed, b.Missed), cmp.Compare(a.Thread, b.Thread), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Text, b.Text))
	})) < 0
}

func describe(e *model.Event, d Describer) string {
	switch e.Op {
	case actors.Fence:
		if e.Mode == actors.Volatile {
			return "full fence"
		}
		return e.Mode.String() + " fence"
	case actors.Join:
		return "start, after the actors have ended"
	}
	name := d.VariableName(e.Variable)
	switch {
	case e.Op == actors.Freeze:
		return "freeze the final fields of " + name
	case e.Offset == actors.MonitorOffset && e.Op == actors.Update:
		return "lock " + name
	case e.Offset == actors.MonitorOffset:
		return "unlock " + name
	case e.Offset == actors.WaitSetOffset:
		return "notify " + name + ", in which nobody waits"
	case e.Offset == actors.StartOffset && e.Writes():
		return "start " + name
	case e.Offset == actors.StartOffset:
		return "begin"
	case e.Offset < 0 && e.Op == actors.Read:
		return "time out"
	case e.Offset < 0 && e.Value == 0:
		return "take " + name
	case e.Offset < 0:
		return "give " + name
	}
	found, written := d.ValueText(e.Variable, e.Found), d.ValueText(e.Variable, e.Value)
	switch {
	case e.Op == actors.Update:
		return fmt.Sprintf("%s update %s = %s -> %s", e.Mode, name, found, written)
	case e.Op == actors.Write:
		return fmt.Sprintf("%s write %s = %s", e.Mode, name, written)
	case e.Traits&actors.SecondHalf != 0:
		return fmt.Sprintf("plain read of the high half of %s = %s", name, found)
	}
	return fmt.Sprintf("%s read %s = %s", e.Mode, name, found)
}
