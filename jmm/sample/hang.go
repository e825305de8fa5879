package sample

import "slices"

// watch tells a loop that never ends from a long one: the threads only come to states that they have been in.
type watch struct {
	// exact has whole states, and steered only what steers the threads, which starts with the tail.
	exact, steered repeats
	// readOnly counts the actions since any write.
	readOnly int
}

// repeats follows one kind of state.
type repeats struct {
	seen map[uint64]struct{}
	// stagnant counts the actions since a thread was in a new state.
	stagnant int
	// news numbers the last request that had a new state.
	news int
}

func (w *watch) reset() {
	w.readOnly = 0
	w.exact.reset()
	w.steered.reset()
}

func (w *watch) note(t *thread) {
	w.readOnly++
	w.exact.note(t.request.State, t.arrived)
	w.steered.note(t.request.Steering, t.arrived)
}

func (r *repeats) reset() {
	r.stagnant, r.news = 0, 0
	if len(r.seen) > 0 || r.seen == nil {
		r.seen = map[uint64]struct{}{}
	}
}

func (r *repeats) note(state uint64, request int) {
	r.stagnant++
	if _, old := r.seen[state]; !old {
		r.stagnant, r.news = 0, request
	}
	if state != 0 {
		r.seen[state] = struct{}{}
	}
}

// hasNews reports whether anything has changed since a thread began to wait.
func (r *repeats) hasNews(t *thread) bool { return t.arrived <= r.news }

// isSteeredInCircles reports whether nothing new has steered the threads for some actions. A long job that is merely done again
// looks like that too, but for no longer than it took at first.
func (s *Sampler) isSteeredInCircles(actions int) bool {
	r := &s.watch.steered
	return r.stagnant >= max(actions, 2*(r.news-s.schedule.tail))
}

func (s *Sampler) isHung() bool {
	const mostStagnant, mostStale = 4000, 10000
	if s.watch.exact.stagnant >= mostStagnant || s.isSteeredInCircles(mostStagnant) && s.earliest(&s.watch.steered) == nil {
		return true
	}
	// A loop on a stale value may be steered by a count of its turns, and so never repeat a state.
	return !slices.ContainsFunc(s.enabled, func(i int) bool { return s.threads[i].staleRun < mostStale }) && s.earliest(nil) == nil
}
