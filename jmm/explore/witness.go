package explore

import (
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

// newWitness lists the events in an order that is sequential if that can be, and else as they were performed.
func newWitness(x *model.Execution, d Describer, order []model.ID, sequential bool) *Witness {
	if !sequential {
		order = make([]model.ID, len(x.Events))
		for i := range order {
			order[i] = model.ID(i)
		}
	}
	w := &Witness{}
	for i, id := range order {
		e := &x.Events[id]
		for len(w.Threads) <= e.Thread {
			w.Threads = append(w.Threads, d.ThreadName(len(w.Threads)))
		}
		step := Step{Thread: e.Thread, Text: describe(e, d), Site: d.SiteText(e.Site), Missed: -1}
		if step.Reads = e.Reads(); step.Reads {
			step.Source = slices.Index(order, e.Source)
			for _, later := range x.Later(e) {
				if at := slices.Index(order, later); at < i && e.Op == actors.Read {
					step.Missed = at
				}
			}
		}
		w.Steps = append(w.Steps, step)
	}
	return w
}

func describe(e *model.Event, d Describer) string {
	switch e.Op {
	case actors.Fence:
		if e.Mode == actors.Volatile {
			return "full fence"
		}
		return e.Mode.String() + " fence"
	case actors.Join:
		return "start, after the others have ended"
	}
	name := d.VariableName(e.Variable)
	switch {
	case e.Op == actors.Freeze:
		return "freeze the final fields of " + name
	case e.Offset == actors.MonitorOffset && e.Op == actors.Update:
		return "lock " + name
	case e.Offset == actors.MonitorOffset:
		return "unlock " + name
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
