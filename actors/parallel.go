package actors

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/cpu"
)

const (
	tick = time.Millisecond
	// longTurn is a turn's length, in ticks, when those who wait have had turns of their own.
	longTurn = 4
	// searchTime is how long an idle carrier looks for work. Waking a new one takes about as long.
	searchTime = 50 * time.Microsecond
	// pausedSearchTime is shorter, because a thread that is slow to stop may be waiting for this carrier's processor.
	pausedSearchTime = 8 * time.Microsecond
	// handOffTime is how long an idle carrier leaves a thread that has woken to the carrier of its waker.
	handOffTime = time.Microsecond
)

// Parallel is the dispatcher for running programs. A service runs on the goroutine of whoever finds it
// idle, so busy threads cannot starve it, and a request costs no switch. Threads take turns on
// at most one carrier goroutine for each core; those that have just woken go first.
type Parallel struct {
	cores int
	start time.Time
	_     cpu.CacheLinePad // idle carriers read the clock all the time

	mu               sync.Mutex
	woken, preempted Queue[*mailbox]
	setAside         Queue[*mailbox] // during a pause
	paused           bool
	queued           atomic.Int32
	turns            atomic.Uint32 // that have begun
	running          []*mailbox
	searching        int // carriers that have no thread
	ticking          bool
}

// NewParallel makes a dispatcher that runs so many threads at once.
func NewParallel(cores int) *Parallel { return &Parallel{cores: cores, start: time.Now()} }

// Now implements Dispatcher.
func (p *Parallel) Now() time.Duration { return time.Since(p.start) }

// Crowded implements Dispatcher.
func (p *Parallel) Crowded() bool { return p.queued.Load() > 0 }

// SetAside implements Dispatcher.
func (p *Parallel) SetAside() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = true
	p.queued.Add(-int32(p.preempted.Len()))
	p.setAside, p.preempted = p.preempted, p.setAside
}

// Restore implements Dispatcher.
func (p *Parallel) Restore() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.paused = false
	p.queued.Add(int32(p.setAside.Len()))
	for p.preempted.Len() > 0 {
		p.setAside.Push(p.preempted.Pop())
	}
	p.setAside, p.preempted = p.preempted, p.setAside
	p.staff()
}

// NewAlarm implements Dispatcher.
func (p *Parallel) NewAlarm(to *Address) Alarm { return stoppedTimer(func() { to.Send(Timeout{}) }) }

func stoppedTimer(fire func()) *time.Timer {
	timer := time.AfterFunc(time.Hour, fire)
	timer.Stop()
	return timer
}

// Block lends the actor's core out during the call. Afterwards there may be one thread too many
// running, until a turn ends.
func (p *Parallel) Block(a *Address, call func()) {
	p.Lend(a)
	defer p.Reclaim(a) // a host's Writer may panic
	call()
}

// Lend is the first half of Block.
func (p *Parallel) Lend(a *Address) {
	p.mu.Lock()
	p.leave(&a.box)
	p.staff()
	p.mu.Unlock()
}

// Reclaim is the second half of Block.
func (p *Parallel) Reclaim(a *Address) {
	p.mu.Lock()
	p.running = append(p.running, &a.box)
	p.staff()
	p.mu.Unlock()
}

func (p *Parallel) ready(m *mailbox) {
	if m.preempt == nil {
		for m.step(); !m.settle(); {
			m.step()
		}
		return
	}
	p.mu.Lock()
	if !m.holdsPlace {
		m.busy, m.ticks = false, 0
	}
	switch m.holdsPlace = false; {
	case m.hurried:
		p.woken.PushFront(m)
		p.makeWay()
	case m.busy:
		p.preempted.Push(m)
	default:
		p.woken.Push(m)
		p.makeWay()
	}
	p.queued.Add(1)
	p.staff()
	p.mu.Unlock()
}

// makeWay spares the first thread to wake the wait for the next tick, if a busy one has had its short turn.
func (p *Parallel) makeWay() {
	if p.woken.Len() > 1 || p.searching > 0 || len(p.running) < p.cores {
		return
	}
	for _, m := range p.running {
		if m.busy && p.Now()-m.began >= tick {
			m.preempt()
			return
		}
	}
}

// staff starts a carrier if a core is free for a queued thread, and otherwise the ticker.
func (p *Parallel) staff() {
	unserved := int(p.queued.Load()) > p.searching
	switch {
	case unserved && len(p.running)+p.searching < p.cores:
		p.searching++
		go p.carry()
	case !p.ticking && (unserved || len(p.running) > p.cores):
		p.ticking = true
		go p.keepTime()
	}
}

func (p *Parallel) leave(m *mailbox) {
	i, last := slices.Index(p.running, m), len(p.running)-1
	p.running[i], p.running[last] = p.running[last], nil
	p.running = p.running[:last]
}

// carry runs threads until there are none, or no core.
func (p *Parallel) carry() {
	p.mu.Lock()
	for m := p.search(); m != nil; m = p.search() {
		if p.running = append(p.running, m); m.busy {
			m.began = p.Now()
		}
		p.staff()
		p.mu.Unlock()

		idle, ended := false, false
		for !idle && !ended {
			m.holdsPlace = false
			m.step()
			ended, m.turnEnded = m.turnEnded, false
			idle = m.settle()
		}

		p.mu.Lock()
		p.leave(m)
		p.searching++
		if !idle {
			m.busy, m.ticks = true, 0
			p.preempted.Push(m)
			p.queued.Add(1)
		}
	}
	p.staff()
	p.mu.Unlock()
}

// search takes the next thread for a searching carrier, or returns nil to retire it.
func (p *Parallel) search() (m *mailbox) {
	for wanted := true; m == nil && len(p.running)+p.searching <= p.cores; {
		if p.woken.Len() > 0 {
			m = p.woken.Pop()
		} else if p.preempted.Len() > 0 {
			m = p.preempted.Pop()
		} else if !wanted {
			break
		} else {
			patience := searchTime
			if p.paused {
				patience = pausedSearchTime
			}
			p.mu.Unlock()
			wanted = p.watch(patience)
			p.mu.Lock()
		}
	}
	if m != nil {
		p.queued.Add(-1)
		p.turns.Add(1)
	}
	p.searching--
	return m
}

// watch spins until a thread has been left waiting, or reports false if no turn has begun for some time.
// A thread that wakes another often blocks at once, and so hands its own carrier over, with its warm caches.
func (p *Parallel) watch(patience time.Duration) (wanted bool) {
	interval := handOffTime
	for now, deadline := p.Now(), p.Now()+patience; now < deadline; {
		turns, crowded := p.turns.Load(), p.Crowded()
		for end := now + interval; now < end; now = p.Now() {
			Relax()
		}
		if p.turns.Load() != turns {
			// Each look costs the busy carrier a cache miss.
			deadline, interval = now+searchTime, min(2*interval, 8*handOffTime)
		} else if interval = handOffTime; crowded {
			return true
		}
	}
	return false
}

// keepTime ends long turns for as long as threads outnumber cores.
func (p *Parallel) keepTime() {
	for ticking := true; ticking; {
		time.Sleep(tick)
		p.mu.Lock()
		turn := longTurn
		if p.woken.Len() > 0 {
			turn = 1
			// Threads that keep waking each other must not shut the others out.
			if p.preempted.Len() > 0 && p.Now()/tick%longTurn == 0 {
				p.woken.Push(p.preempted.Pop())
			}
		}
		ticking = p.Crowded() || len(p.running) > p.cores
		for _, m := range p.running {
			if m.ticks++; ticking && m.ticks > turn {
				m.preempt()
			}
		}
		p.ticking = ticking
		p.mu.Unlock()
	}
}
