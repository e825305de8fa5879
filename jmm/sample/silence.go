package sample

import "time"

// A thread that runs on without a shared action sends a Spin after each turn of so many steps. A hang is told by thousands
// of requests that bring nothing new, which would take seconds in long turns. So turns are short while the threads repeat themselves.

// TurnLength is how many calls and turns of loops a thread may run between two requests.
func (s *Sampler) TurnLength() int {
	const long, short = 1 << 12, 1 << 6
	if s.isCircling() {
		return short
	}
	return long
}

func (s *Sampler) isCircling() bool {
	const repeats = 4
	return !s.Next.EvenTurns && max(s.watch.exact.stagnant, s.watch.steered.stagnant) >= repeats
}

// Watches reports whether a thread's next request must have its State and its Steering.
func (s *Sampler) Watches(thread int) bool {
	const steps = 1 << 16
	return s.InTail() || !s.Next.EvenTurns && s.threads[thread].silent >= steps
}

// isOverdue reports whether a thread has long been silent, and the time is up. A loop that is steered by its count of turns
// or by the clock cannot be told from a computation, and would take up to a minute to reach the bound on actions.
func (s *Sampler) isOverdue(t *thread) bool {
	const steps = 1 << 23
	return t.silent >= steps && !s.Deadline.IsZero() && time.Now().After(s.Deadline)
}
