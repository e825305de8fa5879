package sample

import "slices"

// watch tells a loop that never ends from a long one: the threads only come to states that they have been in.
type watch struct {
	seen map[uint64]struct{}
	// stagnant counts the actions since a thread was in a new state, and readOnly those since any write.
	stagnant, readOnly int
	// news numbers the last request that had a new state.
	news int
}

func (w *watch) reset() {
	w.stagnant, w.readOnly, w.news = 0, 0, 0
	if len(w.seen) > 0 || w.seen == nil {
		w.seen = map[uint64]struct{}{}
	}
}

func (w *watch) note(t *thread) {
	state := t.request.State
	_, old := w.seen[state]
	w.readOnly++
	w.stagnant++
	if !old {
		w.stagnant, w.news = 0, t.arrived
	}
	if state != 0 {
		w.seen[state] = struct{}{}
	}
}

// hasNews reports whether anything has changed since a thread began to wait.
func (w *watch) hasNews(t *thread) bool { return t.arrived <= w.news }

func (s *Sampler) isHung() bool {
	const mostStagnant, mostStale = 4000, 10000
	if s.watch.stagnant >= mostStagnant {
		return true
	}
	// A loop on a stale value may count its turns, and so never repeat a state.
	return !slices.ContainsFunc(s.enabled, func(i int) bool { return s.threads[i].staleRun < mostStale }) && s.earliest(false) == nil
}
