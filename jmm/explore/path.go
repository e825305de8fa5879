package explore

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// choice is a point at which executions part.
type choice struct {
	action  actors.Action
	options []model.Option
	// taken indexes options. Just past them, a read waits for a write that has not been performed yet.
	taken int
	// end is one past the last option that is this path's to try.
	end int
	// shared marks a choice that is being explored elsewhere too, so that its end is settled.
	shared bool
	read   model.ID // the event that the choice made in this execution, if that is a read
}

func (c *choice) waits() bool { return c.taken == len(c.options) }

// allowWaiting is called once some execution has shown that a write may come later.
func (c *choice) allowWaiting() {
	if !c.shared && (c.action.Op == actors.Read || c.action.Op == actors.Update) {
		c.end = len(c.options) + 1
	}
}

// path is the choices of the current execution. The next one repeats all but the last few.
type path struct {
	choices []choice
	depth   int
	strayed bool
}

// repeat is the next choice, if an earlier execution has been here.
func (p *path) repeat(a *actors.Access) *choice {
	if p.depth == len(p.choices) {
		return nil
	}
	c := &p.choices[p.depth]
	if c.action != a.Action {
		p.choices, p.strayed = p.choices[:p.depth], true
		return nil
	}
	p.depth++
	return c
}

func (p *path) extend(a *actors.Access, options []model.Option) *choice {
	p.choices = slices.Grow(p.choices, 1)[:p.depth+1]
	c := &p.choices[p.depth]
	*c = choice{action: a.Action, options: append(c.options[:0], options...), end: len(options)}
	p.depth++
	return c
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

// split gives away the untried options of the earliest choice that has any.
func (p *path) split() (rest path, found bool) {
	at := slices.IndexFunc(p.choices, func(c choice) bool { return c.taken+1 < c.end })
	if at < 0 {
		return rest, false
	}
	for i := range p.choices[:at+1] {
		// Neither half will learn what the other sees.
		c := &p.choices[i]
		c.allowWaiting()
		c.shared = true
		theirs := *c
		if theirs.options = slices.Clone(c.options); i < at {
			theirs.end = c.taken + 1
		} else {
			theirs.taken, c.end = c.taken+1, c.taken+1
		}
		rest.choices = append(rest.choices, theirs)
	}
	return rest, true
}
