package explore

import (
	"fmt"

	"actorjvm/jmm/model"
)

// judge records what an execution has shown.
func (w *worker) judge() {
	for _, rest := range w.markRaces() {
		w.update(func() { w.push(task{w.commitments, rest}) })
	}
	doubt := w.program.Doubt()
	if w.cut && doubt == "" {
		doubt = fmt.Sprintf("a thread ran on for more than %d shared actions", w.maxActions)
	} else if w.countsTurns() {
		doubt = "a loop's writes can be counted by another thread, and only some of its turns were tried"
	}
	id, counts, legal := w.outcome()
	if !legal && doubt == "" {
		return
	}
	var further []model.Commitments
	if legal && !w.options.SequentialOnly {
		further = w.execution.Justified(w.commitments)
	}
	w.update(func() {
		if most := w.options.MaxExecutions; most > 0 && w.counted+w.result.Unfinished >= most {
			w.stop(fmt.Sprintf("it reached --executions=%d", most))
			return
		}
		if doubt != "" {
			w.result.Cut = doubt
		}
		if !legal && w.cut {
			w.result.Unfinished++
		}
		for _, cs := range further {
			if w.justified.add(cs) {
				w.push(task{commitments: cs})
			}
		}
		if counts {
			w.record(id)
		}
	})
}

func (w *worker) record(id string) {
	outcome := w.outcomes[id]
	if outcome == nil {
		outcome = &Outcome{ID: id, Weak: true}
		w.outcomes[id] = outcome
	}
	outcome.Executions++
	w.counted++
	if explains := w.options.Explain != nil && w.options.Explain(id); outcome.Weak || explains {
		order, sequential := w.execution.Telling()
		if sequential = sequential && !w.staleForEver(); explains && (sequential || outcome.Weak) {
			witness := newWitness(w.execution.Retold(order), w.program)
			if outcome.Witness == nil || sequential && outcome.Weak || witness.isPlainerThan(outcome.Witness) {
				outcome.Witness = witness
			}
		}
		outcome.Weak = outcome.Weak && !sequential
	}
	if w.options.Until != nil && w.options.Until(id) {
		for _, c := range w.history {
			w.result.Trail = append(w.result.Trail, c.Script)
		}
		w.result.Finder, w.result.Trail = w.program, append(w.result.Trail, w.script())
		w.stop("it ended at its first finding")
	}
}
