package sample

import (
	"math/rand/v2"
	"time"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// MostDelay is how long threads that could run may be held up in one execution. A longer time-out
// expires only when no other thread gets anywhere: programs use those to mean "never".
// It is a little under a second, because the library takes the time that it has used itself off a time-out.
const MostDelay = 990 * time.Millisecond

// timeline is virtual time, and the ways in which an execution may still end a wait early.
type timeline struct {
	now, delay         time.Duration
	looks              int
	worked             int // the last write of a thread that does not watch the clock
	expiries, spurious int
	oneIn, onset       int
}

func (l *timeline) reset(random *rand.Rand, length Length) {
	const oneSpuriousIn = 4
	*l = timeline{expiries: random.IntN(4), oneIn: 2 << random.IntN(6)}
	if random.IntN(oneSpuriousIn) == 0 {
		l.spurious = 1 + random.IntN(2)
	}
	l.onset = length.onset(random)
}

// Now is the time since the execution began. Each look moves it on, faster once a loop seems to be watching it.
func (s *Sampler) Now() time.Duration {
	l := &s.time
	l.now += s.look()
	s.watch.exact.stagnant = 0
	s.watch.steered.note(0, s.Actions)
	return l.now
}

// look gives the time that one takes. A loop that watches the clock holds the threads that work up for no longer than a time-out may.
func (s *Sampler) look() time.Duration {
	const manyLooks, watchingFor, idle, slow, fast = 1000, 64, 1000, time.Microsecond, 100 * time.Microsecond
	l := &s.time
	s.threads[s.last].watching = watchingFor
	if l.looks++; l.looks <= manyLooks {
		return slow
	} else if s.Next.Unmeasured {
		return fast
	}
	s.beFair()
	if s.Actions-l.worked > idle {
		return fast
	} else if l.delay >= MostDelay-model.MaxEvents*slow {
		return slow
	}
	l.delay += fast
	return fast
}

// earliest is the waiting thread whose time-out comes first, or nil. With news, it takes only those that have some.
func (s *Sampler) earliest(news *repeats) (first *thread) {
	for i := range s.started {
		t := &s.threads[i]
		if t.alive && t.request.Timeout != 0 && (news == nil || news.hasNews(t)) && (first == nil || t.deadline < first.deadline) && s.isBlocked(t) {
			first = t
		}
	}
	return first
}

// passTime may end a wait, and reports whether it has.
func (s *Sampler) passTime() bool {
	const idleRound, shortSpin, longSpin = 512, 1000, 20000
	l, random := &s.time, s.schedule.Rand
	var due *thread
	switch {
	case s.watch.exact.stagnant >= idleRound && s.earliest(&s.watch.exact) != nil:
		due = s.earliest(&s.watch.exact)
	case s.isSteeredInCircles(idleRound) && s.earliest(&s.watch.steered) != nil:
		due = s.earliest(&s.watch.steered)
	case len(s.enabled) == 0, s.watch.readOnly >= longSpin:
		due = s.earliest(nil)
	case s.watch.readOnly >= shortSpin:
		if due = s.earliest(nil); due != nil && due.deadline-l.now >= MostDelay && !s.sleepsBesideLoop(due) {
			due = nil
		}
	case l.expiries+l.spurious == 0 || s.Actions < l.onset || random.IntN(l.oneIn) != 0:
	case l.spurious > 0 && s.wakeSpuriously():
		return true
	case l.expiries > 0:
		if due = s.earliest(nil); due == nil || l.delay+due.deadline-l.now >= MostDelay {
			return false
		}
		l.expiries, l.delay = l.expiries-1, l.delay+due.deadline-l.now
		s.Oddities++
	}
	if due == nil {
		return false
	}
	if l.now, s.watch.readOnly = due.deadline, 0; s.watch.exact.hasNews(due) {
		s.watch.exact.stagnant = 0
	}
	if s.watch.steered.hasNews(due) {
		s.watch.steered.stagnant = 0
	}
	return true
}

// sleepsBesideLoop reports whether a thread only sleeps, and another runs on without any shared action. Each of that one's
// requests stands for thousands of steps, so a long spin of them would take seconds.
func (s *Sampler) sleepsBesideLoop(t *thread) bool {
	return t.request.Traits&actors.Wakeable == 0 && s.threads[s.enabled[0]].request.Op == actors.Spin
}

func (s *Sampler) wakeSpuriously() bool {
	t := &s.threads[s.schedule.IntN(s.started)]
	if !t.alive || t.request.Traits&actors.Wakeable == 0 || !s.isBlocked(t) {
		return false
	}
	t.woken = true
	s.time.spurious--
	s.Oddities++
	return true
}
