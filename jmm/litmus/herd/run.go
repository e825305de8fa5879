package herd

import (
	"context"
	"slices"
	"time"

	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/model"
)

// Run finds every outcome of the test.
func (t *Test) Run(ctx context.Context, options explore.Options) (*litmus.Report, error) {
	options.Twin, options.Alone = func(use func(explore.Program)) error {
		twin, stop := t.spawn()
		defer stop()
		use(twin)
		return nil
	}, time.Millisecond
	if options.MaxActions == 0 {
		options.MaxActions = model.MaxEvents // there are no loops
	}
	p, stop := t.spawn()
	defer stop()
	result, err := explore.Run(ctx, p, options)
	if err != nil {
		return nil, err
	}
	report := litmus.NewReport(t.Name, result)
	t.grade(report)
	return report, nil
}

func (t *Test) grade(r *litmus.Report) {
	r.Condition = &litmus.Condition{Quantifier: t.quantifier, Text: t.condition.String()}
	values := make(map[string][]int32, len(r.Outcomes))
	for i := range r.Outcomes {
		o := &r.Outcomes[i]
		state := stateOf(o.ID)
		values[o.ID], o.Expect = state, litmus.Acceptable
		holds := t.condition.holds(func(p place) int32 { return state[slices.Index(t.shown, p)] })
		if holds {
			r.Condition.Holds += o.Executions
		} else {
			r.Condition.Fails += o.Executions
		}
		if holds != (t.quantifier == litmus.ForAll) {
			o.Expect, o.Description = litmus.Forbidden, "Contradicts the condition."
			if t.quantifier == litmus.Exists {
				o.Expect, o.Description = litmus.Interesting, "Meets the condition."
			}
		}
	}
	slices.SortFunc(r.Outcomes, func(a, b litmus.Outcome) int { return slices.Compare(values[a.ID], values[b.ID]) })
}
