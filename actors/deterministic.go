package actors

import (
	"cmp"
	"slices"
	"time"
)

// Strategy picks one of so many actors, which are listed in the order in which they became ready.
type Strategy func(ready int) int

// Deterministic is the dispatcher for exploring programs. It runs one message at a time on the goroutine
// that calls Run, and time passes only when every actor is idle. Equal choices give equal runs.
type Deterministic struct {
	// Clock, while it is set, is the time that the running actor sees. Alarms ignore it.
	Clock func() time.Duration

	choose   Strategy
	now      time.Duration
	services Queue[*mailbox]
	threads  []*mailbox
	alarms   []*virtualAlarm
}

// NewDeterministic makes a dispatcher that asks choose which thread goes next.
func NewDeterministic(choose Strategy) *Deterministic { return &Deterministic{choose: choose} }

// Now implements Dispatcher.
func (d *Deterministic) Now() time.Duration {
	if d.Clock != nil {
		return d.Clock()
	}
	return d.now
}

// Crowded implements Dispatcher.
func (d *Deterministic) Crowded() bool { return len(d.threads) > 0 || len(d.alarms) > 0 }

// SetAside implements Dispatcher. With one thread at a time, a futile turn slows no pause down.
func (d *Deterministic) SetAside() {}

// Restore implements Dispatcher.
func (d *Deterministic) Restore() {}

// Block implements Dispatcher. Everything waits for the call.
func (d *Deterministic) Block(_ *Address, call func()) { call() }

func (d *Deterministic) ready(m *mailbox) {
	if m.preempt == nil {
		d.services.Push(m)
	} else {
		d.threads = append(d.threads, m)
	}
}

// Step handles one message or fires one alarm, and reports whether there was any.
// Services go first: their order is no choice of the program's.
func (d *Deterministic) Step() bool {
	var m *mailbox
	switch {
	case d.services.Len() > 0:
		m = d.services.Pop()
	case len(d.threads) > 0:
		i := d.choose(len(d.threads))
		m = d.threads[i]
		d.threads = slices.Delete(d.threads, i, i+1)
	case len(d.alarms) > 0:
		next := slices.MinFunc(d.alarms, func(a, b *virtualAlarm) int { return cmp.Compare(a.due, b.due) })
		next.Stop()
		d.now = max(d.now, next.due)
		next.to.Send(Timeout{})
		return true
	default:
		return false
	}
	if m.step(); !m.settle() {
		d.ready(m)
	}
	return true
}

// Settle steps until every actor is idle. No time passes.
func (d *Deterministic) Settle() {
	for d.services.Len() > 0 || len(d.threads) > 0 {
		d.Step()
	}
}

// InOrder is the Strategy that runs the actors as they became ready.
func InOrder(int) int { return 0 }

// Run steps until nothing is left to do.
func (d *Deterministic) Run() {
	for d.Step() {
	}
}

type virtualAlarm struct {
	dispatcher *Deterministic
	to         *Address
	due        time.Duration
}

// NewAlarm implements Dispatcher.
func (d *Deterministic) NewAlarm(to *Address) Alarm { return &virtualAlarm{dispatcher: d, to: to} }

func (a *virtualAlarm) Reset(after time.Duration) bool {
	wasSet := a.Stop()
	a.due = a.dispatcher.now + after
	a.dispatcher.alarms = append(a.dispatcher.alarms, a)
	return wasSet
}

func (a *virtualAlarm) Stop() bool {
	i := slices.Index(a.dispatcher.alarms, a)
	if i >= 0 {
		a.dispatcher.alarms = slices.Delete(a.dispatcher.alarms, i, i+1)
	}
	return i >= 0
}
