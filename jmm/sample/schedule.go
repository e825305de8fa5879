package sample

import (
	"math/rand/v2"
	"slices"

	"actorjvm/actors"
)

type strategy uint8

const (
	// randomWalk keeps a thread running with a fixed chance, and otherwise takes any.
	randomWalk strategy = iota
	// pct runs the thread of the highest priority, and lowers that at a few points (Burckhardt and others, ASPLOS 2010).
	pct
	// partialOrder gives each action a priority, and a new one after an action that conflicts with it (Yuan and others, CAV 2018).
	partialOrder
	strategies
)

// schedule chooses threads.
type schedule struct {
	*rand.Rand
	source   rand.PCG
	strategy strategy
	stay     float64
	changes  []int
	lowest   float64
	tail     int
}

func (c *schedule) reset(p Parameters) {
	const mostChanges = 4
	c.source.Seed(p.Seed, 1)
	c.strategy, c.stay = strategy(c.IntN(int(strategies))), 1-1/float64(int(1)<<c.IntN(6))
	c.changes, c.lowest, c.tail = c.changes[:0], 0, p.head()
	for range 1 + c.IntN(mostChanges) {
		c.changes = append(c.changes, c.IntN(p.Choices+1))
	}
}

func (c *schedule) draw() float64 { return c.Float64() }

func (c *schedule) demote(t *thread) {
	c.lowest--
	t.priority = c.lowest
}

func (c *schedule) arrive(t *thread) {
	const spin = 32 // so many actions without a write look like waiting for another thread
	switch {
	case c.strategy == partialOrder:
		t.priority = c.draw()
	case t.request.Op == actors.Spin || t.sinceWrite%spin == 0:
		c.demote(t)
	}
}

// InTail reports whether the execution has run so long that it is now fair, which lets correct spin loops end.
func (s *Sampler) InTail() bool { return s.Actions > s.schedule.tail }

// beFair begins the tail now, unless it has begun.
func (s *Sampler) beFair() { s.schedule.tail = min(s.schedule.tail, s.Actions) }

func (s *Sampler) choose() *thread {
	next := s.enabled[0]
	if len(s.enabled) > 1 {
		couldStay := slices.Contains(s.enabled, s.last)
		if next = s.chooseAmongSeveral(couldStay); couldStay && next != s.last {
			s.Preemptions++
		}
		s.Choices++
	}
	s.last = next
	return &s.threads[next]
}

func (s *Sampler) chooseAmongSeveral(couldStay bool) int {
	c := &s.schedule
	if s.InTail() || c.strategy == randomWalk {
		// Even the tail has longer turns, without which two threads that undo each other's work might never get out of step.
		if couldStay && c.Float64() < c.stay {
			return s.last
		}
		return s.enabled[c.IntN(len(s.enabled))]
	}
	if c.strategy == pct && slices.Contains(c.changes, s.Choices) {
		c.demote(&s.threads[s.last])
	}
	best := s.enabled[0]
	for _, i := range s.enabled[1:] {
		if s.threads[i].priority > s.threads[best].priority {
			best = i
		}
	}
	if c.strategy == partialOrder {
		chosen := s.threads[best].request
		for _, i := range s.enabled {
			if t := &s.threads[i]; t.request.Variable == chosen.Variable && (t.request.Op != actors.Read || chosen.Op != actors.Read) {
				t.priority = c.draw()
			}
		}
	}
	return best
}
