package explore

import (
	"slices"
	"sync/atomic"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// Script names one execution of a program.
type Script struct {
	Commitments model.Commitments
	// Picks has the option taken at each choice that had several. After the last, it is always the first.
	Picks []int
}

// choice is a point at which executions part.
type choice struct {
	action  actors.Action
	events  int // before it, of which its options name some
	options []model.Option
	// taken indexes options. Just past them, a read waits for a write that has not been performed yet.
	taken int
	// end is one past the last option that is this path's to try.
	end int
	// open marks a read that may yet be found to need waiting.
	open bool
	// claimed is set if other paths share the choice. The first to find that the read needs waiting sees to it.
	claimed *atomic.Bool
	read    model.ID // the event that the choice made in this execution, if that is a read
}

func (c *choice) waits() bool { return c.taken == len(c.options) }

// path is the choices of the current execution. The next one repeats all but the last few.
type path struct {
	choices []choice
	depth   int
	strayed bool
	// picks are what is left of a Script.
	picks []int
}

// repeat is the next choice, if an earlier execution has been here.
func (p *path) repeat(x *model.Execution, a *actors.Access) *choice {
	if p.depth == len(p.choices) {
		return nil
	}
	c := &p.choices[p.depth]
	if c.action != a.Action || c.events != len(x.Events) {
		p.choices, p.strayed = p.choices[:p.depth], true
		return nil
	}
	p.depth++
	return c
}

func (p *path) extend(x *model.Execution, a *actors.Access, options []model.Option) *choice {
	p.choices = slices.Grow(p.choices, 1)[:p.depth+1]
	c := &p.choices[p.depth]
	*c = choice{action: a.Action, events: len(x.Events), options: append(c.options[:0], options...), end: len(options)}
	if p.depth++; len(p.picks) > 0 && c.isReal() {
		c.taken, p.picks = min(p.picks[0], c.last()), p.picks[1:]
	}
	return c
}

// last is the highest that taken can be.
func (c *choice) last() int {
	if c.action.Op == actors.Read || c.action.Op == actors.Update {
		return len(c.options)
	}
	return len(c.options) - 1
}

func (c *choice) isReal() bool { return c.last() > 0 }

// taken is the picks of the execution that has just been run.
func (p *path) taken() (picks []int) {
	for i := range p.choices[:p.depth] {
		if c := &p.choices[i]; c.isReal() {
			picks = append(picks, c.taken)
		}
	}
	for len(picks) > 0 && picks[len(picks)-1] == 0 {
		picks = picks[:len(picks)-1]
	}
	return picks
}

func (p *path) diverged() bool { return p.strayed || p.depth < len(p.choices) }

// advance turns to the next execution, and reports whether there is one.
func (p *path) advance() bool {
	for p.depth = 0; len(p.choices) > 0; p.choices = p.choices[:len(p.choices)-1] {
		c := &p.choices[len(p.choices)-1]
		if c.taken++; c.taken < c.end {
			return true
		}
	}
	return false
}

// allowWaiting is called once some execution has shown that a write may come later.
// If the choice is shared, the executions in which it waits are a path of their own.
func (p *path) allowWaiting(at int) (rest path, separate bool) {
	c := &p.choices[at]
	if c.open = false; c.claimed == nil {
		c.end = len(c.options) + 1
	} else if !c.claimed.Swap(true) {
		return p.branch(at, len(c.options), len(c.options)+1), true
	}
	return rest, false
}

// split gives away the untried options of the earliest choice that has any.
func (p *path) split() (rest path, found bool) {
	at := slices.IndexFunc(p.choices, func(c choice) bool { return c.taken+1 < c.end })
	if at < 0 {
		return rest, false
	}
	for i := range p.choices[:at+1] {
		if c := &p.choices[i]; c.open && c.claimed == nil {
			c.claimed = new(atomic.Bool)
		}
	}
	c := &p.choices[at]
	rest = p.branch(at, c.taken+1, c.end)
	c.end = c.taken + 1
	return rest, true
}

// branch is the path that agrees with this one up to a choice, and tries a range of its options.
func (p *path) branch(at, from, to int) path {
	choices := slices.Clone(p.choices[:at+1])
	for i := range choices {
		c := &choices[i]
		c.options, c.end = slices.Clone(c.options), c.taken+1
	}
	choices[at].taken, choices[at].end = from, to
	return path{choices: choices}
}
