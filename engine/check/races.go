package check

import (
	"fmt"

	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm/model"
)

// witness is an access that may turn out to race.
type witness struct {
	event    model.ID
	from, to int // its stack, in execution.frames
}

// witnessID is a place in execution.witnesses.
type witnessID int32

// noteWitness keeps a whole stack only of a plain access: the others are many, and seldom race.
func (c *Checker) noteWitness(t *thread, event model.ID, plain bool) witnessID {
	from := len(c.frames)
	if plain {
		c.frames = t.appendStack(c.frames)
	}
	c.witnesses = append(c.witnesses, witness{event, from, len(c.frames)})
	return witnessID(len(c.witnesses) - 1)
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
