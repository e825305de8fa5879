package vm

import (
	"time"

	"actorjvm/threads"
)

// Spells counts the times that a thread was in some state, and adds up those that were timed.
type Spells struct {
	Count int64
	Time  time.Duration
}

// Contention is how a thread has been held up.
type Contention struct {
	// Blocked is for monitors. Waited is for notifications, permits and sleeps.
	Blocked, Waited Spells

	current *Spells
	since   time.Duration // negative if the current spell is not timed
}

// TimeContention turns the timing of spells on or off.
func (vm *VM) TimeContention(on bool) { vm.roster.timing.Store(on) }

// TimesContention reports whether spells are timed.
func (vm *VM) TimesContention() bool { return vm.roster.timing.Load() }

func (t *Thread) noteState(state threads.State) {
	c, next := &t.Contention, &t.Contention.Waited
	switch state {
	case threads.Runnable, threads.Terminated:
		next = nil
	case threads.Blocked:
		next = &c.Blocked
	}
	if next == c.current {
		return
	}
	t.SettleContention()
	if c.current = next; next != nil {
		next.Count++
	}
}

// SettleContention adds the time of the current spell so far. Others call it only while the world is stopped.
func (t *Thread) SettleContention() {
	c, now := &t.Contention, time.Duration(-1)
	if t.VM.TimesContention() {
		if now = t.VM.Dispatcher().Now(); c.current != nil && c.since >= 0 {
			c.current.Time += now - c.since
		}
	}
	c.since = now
}
