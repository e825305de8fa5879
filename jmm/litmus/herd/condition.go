package herd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"actorjvm/jmm/litmus"
)

// place is a local or a location whose final value matters.
type place struct {
	thread int // inMemory for a location
	name   string
	index  int
}

// inMemory sorts after every thread.
const inMemory = 1 << 30

func (p place) String() string {
	if p.thread == inMemory {
		return "[" + p.name + "]"
	}
	return fmt.Sprintf("%d:%s", p.thread, p.name)
}

// proposition is an equation, a truth value, or a connective with its parts.
type proposition struct {
	connective string
	parts      []*proposition
	place      place
	value      int32
}

const (
	and, or, not = `/\`, `\/`, "not"
	truth        = "true"
	falsehood    = "false"
)

func (p *proposition) holds(valueOf func(place) int32) bool {
	switch p.connective {
	case and:
		return !slices.ContainsFunc(p.parts, func(part *proposition) bool { return !part.holds(valueOf) })
	case or:
		return slices.ContainsFunc(p.parts, func(part *proposition) bool { return part.holds(valueOf) })
	case not:
		return !p.parts[0].holds(valueOf)
	case truth, falsehood:
		return p.connective == truth
	}
	return valueOf(p.place) == p.value
}

func (p *proposition) String() string {
	switch p.connective {
	case "":
		return fmt.Sprintf("%s=%d", p.place, p.value)
	case not:
		return fmt.Sprintf("not (%s)", p.parts[0])
	case truth, falsehood:
		return p.connective
	}
	texts := make([]string, len(p.parts))
	for i, part := range p.parts {
		if texts[i] = part.String(); p.connective == and && part.connective == or {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return strings.Join(texts, " "+p.connective+" ")
}

func (p *parser) question() {
	if p.accept("locations") {
		for p.expect("["); p.until("]"); {
			if p.place(); p.text != "]" {
				p.expect(";")
			}
		}
	}
	listed := len(p.consulted)
	if p.accept("filter") {
		p.filter = p.proposition(or)
	}
	filtered := len(p.consulted)
	if p.accept("~") {
		p.expect("exists")
		p.quantifier = litmus.NotExists
	} else if p.accept("exists") {
		p.quantifier = litmus.Exists
	} else if p.accept("forall") {
		p.quantifier = litmus.ForAll
	} else {
		p.fail(p.token, `expected "exists", "~exists" or "forall", found %s`, p.token)
	}
	p.condition = p.proposition(or)
	p.shown = slices.Concat(p.consulted[:listed], p.consulted[filtered:])
	slices.SortFunc(p.shown, func(a, b place) int { return cmp.Or(cmp.Compare(a.thread, b.thread), cmp.Compare(a.name, b.name)) })
	p.shown = slices.Compact(p.shown)
}

func (p *parser) proposition(connective string) *proposition {
	whole := &proposition{connective: connective}
	for more := true; more; more = p.accept(connective) {
		if connective == or {
			whole.parts = append(whole.parts, p.proposition(and))
		} else {
			whole.parts = append(whole.parts, p.atom())
		}
	}
	if len(whole.parts) == 1 {
		return whole.parts[0]
	}
	return whole
}

func (p *parser) atom() *proposition {
	defer p.descend()()
	switch {
	case p.accept("~"), p.accept(not):
		return &proposition{connective: not, parts: []*proposition{p.atom()}}
	case p.accept("("):
		defer p.expect(")")
		return p.proposition(or)
	case p.text == truth, p.text == falsehood:
		return &proposition{connective: p.next().text}
	}
	equation := &proposition{place: p.place()}
	p.expect("=")
	equation.value = p.number()
	return equation
}

func (p *parser) place() (found place) {
	if start := p.token; !p.isNumber() {
		name := p.location()
		if found = (place{inMemory, name.text, slices.Index(p.variables, name.text)}); found.index < 0 {
			p.fail(name, "the first block has no location %s", name)
		}
	} else if thread := int(p.number()); thread < 0 || thread >= len(p.threads) {
		p.fail(start, "there is no thread %d", thread)
	} else {
		p.expect(":")
		name := p.name("a local")
		found = place{thread, name.text, p.local(p.threads[thread], name)}
	}
	p.consulted = append(p.consulted, found)
	return found
}
