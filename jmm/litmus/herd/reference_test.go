package herd

import (
	"fmt"
	"slices"
	"strings"
)

// This file enumerates the axioms of docs/memory-model.md by brute force, over whole executions
// and with relations as matrices. It shares no code with the model.

type accessKind int

const (
	load accessKind = iota
	store
	add
	exchange
	fence
)

// statement is an access of a straight-line program. The first ones are the initial writes, of thread -1.
type statement struct {
	thread, location int
	kind             accessKind
	mode             string // "", "Opaque", "Acquire", "Release" or "Volatile"
	value, expected  int
}

const maxStatements = 16

type relation [maxStatements]uint16

func (r relation) has(a, b int) bool { return r[a]>>b&1 != 0 }

func (r relation) or(others ...relation) relation {
	for _, other := range others {
		for a := range r {
			r[a] |= other[a]
		}
	}
	return r
}

func (r relation) and(other relation) relation {
	for a := range r {
		r[a] &= other[a]
	}
	return r
}

func (r relation) then(others ...relation) relation {
	for _, other := range others {
		var composed relation
		for a := range r {
			for b := 0; r[a]>>b != 0; b++ {
				if r.has(a, b) {
					composed[a] |= other[b]
				}
			}
		}
		r = composed
	}
	return r
}

func (r relation) closure() relation {
	for via := range r {
		for a := range r {
			if r.has(a, via) {
				r[a] |= r[via]
			}
		}
	}
	return r
}

func (r relation) irreflexive() bool {
	for a := range r {
		if r.has(a, a) {
			return false
		}
	}
	return true
}

// candidate is an execution that may or may not be legal.
type candidate struct {
	program       []statement
	failed        []bool  // of each exchange
	order         [][]int // of each location's writes
	source, value []int
}

func (c *candidate) reads(i int) bool {
	return c.program[i].kind != store && c.program[i].kind != fence
}

func (c *candidate) writes(i int) bool {
	return c.program[i].kind != load && c.program[i].kind != fence && !c.failed[i]
}

func (c *candidate) where(holds func(a, b int) bool) (r relation) {
	for a := range c.program {
		for b := range c.program {
			if holds(a, b) {
				r[a] |= 1 << b
			}
		}
	}
	return r
}

func (c *candidate) set(member func(int) bool) relation {
	return c.where(func(a, b int) bool { return a == b && member(a) })
}

func (c *candidate) inMode(modes ...string) relation {
	return c.set(func(i int) bool {
		mode := c.program[i].mode
		if c.failed[i] && mode == "Release" {
			mode = ""
		}
		return slices.Contains(modes, mode)
	})
}

// legal leaves causality out. That matters only where an exchange lies on a cycle of program order and reads-from,
// since nothing else in these programs depends on what is read. Such an execution is not certain.
func (c *candidate) legal() (legal, certain bool) {
	p := c.program
	same := func(a, b int) bool { return p[a].kind != fence && p[b].kind != fence && p[a].location == p[b].location }
	coBefore := func(a, b int) bool {
		order := c.order[p[a].location]
		return same(a, b) && c.writes(a) && c.writes(b) && slices.Index(order, a) < slices.Index(order, b)
	}
	po := c.where(func(a, b int) bool { return p[a].thread == p[b].thread && p[a].thread >= 0 && a < b })
	rf := c.where(func(a, b int) bool { return c.reads(b) && c.source[b] == a })
	co := c.where(coBefore)
	fr := c.where(func(a, b int) bool { return a != b && c.reads(a) && coBefore(c.source[a], b) })
	all, reads, writes := c.set(func(int) bool { return true }), c.set(c.reads), c.set(c.writes)
	fences := c.set(func(i int) bool { return p[i].kind == fence })
	release, acquire, volatile := c.inMode("Release", "Volatile"), c.inMode("Acquire", "Volatile"), c.inMode("Volatile")
	strong := c.inMode("Opaque", "Acquire", "Release", "Volatile")

	from, to := release.then(all.or(fences.then(po)), writes), reads.then(all.or(po.then(fences)), acquire)
	initial := c.where(func(a, b int) bool { return p[a].thread < 0 && p[b].thread >= 0 })
	hb := po.or(initial, from.then(rf.closure(), to), volatile.then(co, volatile, rf, volatile)).closure()
	if !hb.irreflexive() || !hb.then(co).irreflexive() || !hb.then(rf).irreflexive() {
		return false, false
	}
	if overwritten := writes.then(hb.and(c.where(same)), writes, hb); overwritten.and(rf) != (relation{}) {
		return false, false
	}
	coherent, eco := writes.or(strong), rf.or(co, fr)
	if !hb.then(coherent.then(eco, coherent).closure()).irreflexive() {
		return false, false
	}
	elsewhere := po.and(c.where(func(a, b int) bool { return !same(a, b) }))
	scb := po.or(elsewhere.then(hb, elsewhere), hb.and(c.where(same)), co, fr)
	full := volatile.and(fences)
	psc := volatile.or(full.then(hb)).then(scb, volatile.or(hb.then(full))).or(full.then(hb.or(hb.then(eco.closure(), hb)), full))
	legal = psc.closure().irreflexive() && strong.then(po.or(rf), strong).closure().irreflexive()
	return legal, legal && c.set(func(i int) bool { return p[i].kind == exchange }).then(po.or(rf).closure()).irreflexive()
}

// referenceOutcomes says of each legal outcome, as Run names it, whether it is certain.
func referenceOutcomes(program []statement, locations int) map[string]bool {
	n := len(program)
	c := &candidate{program, make([]bool, n), make([][]int, locations), make([]int, n), make([]int, n)}
	found := map[string]bool{}
	c.orderWrites(0, func() {
		if c.runUpdates() {
			c.chooseSources(0, func() {
				if id := c.outcome(); !found[id] {
					if legal, certain := c.legal(); legal {
						found[id] = certain
					}
				}
			})
		}
	})
	return found
}

func (c *candidate) orderWrites(i int, visit func()) {
	if i == len(c.program) {
		visit()
		return
	}
	s := c.program[i]
	if c.failed[i] = s.kind == exchange; !c.writes(i) {
		c.orderWrites(i+1, visit)
	}
	if c.failed[i] = false; c.writes(i) {
		before := c.order[s.location]
		for at := min(1, len(before)); at <= len(before); at++ {
			c.order[s.location] = slices.Insert(slices.Clone(before), at, i)
			c.orderWrites(i+1, visit)
		}
		c.order[s.location] = before
	}
}

// runUpdates has each update read the write before it, and reports whether the exchanges succeed.
func (c *candidate) runUpdates() bool {
	for _, order := range c.order {
		for at, i := range order {
			s := c.program[i]
			if c.value[i] = s.value; s.kind == store {
				continue
			}
			if c.source[i] = order[at-1]; s.kind == add {
				c.value[i] += c.value[c.source[i]]
			} else if c.value[c.source[i]] != s.expected {
				return false
			}
		}
	}
	return true
}

func (c *candidate) chooseSources(i int, visit func()) {
	switch {
	case i == len(c.program):
		visit()
	case !c.reads(i) || c.writes(i):
		c.chooseSources(i+1, visit)
	default:
		for _, write := range c.order[c.program[i].location] {
			if c.source[i] = write; !c.failed[i] || c.value[write] != c.program[i].expected {
				c.chooseSources(i+1, visit)
			}
		}
	}
}

func localOf(statement int) string { return fmt.Sprintf("r%02d", statement) }

func (c *candidate) outcome() string {
	var parts []string
	for i, s := range c.program {
		if c.reads(i) {
			parts = append(parts, fmt.Sprintf("%d:%s=%d;", s.thread, localOf(i), c.value[c.source[i]]))
		}
	}
	for location, order := range c.order {
		parts = append(parts, fmt.Sprintf("[%c]=%d;", 'x'+location, c.value[order[len(order)-1]]))
	}
	return strings.Join(parts, " ")
}
