package actors

import (
	"math/rand/v2"
	"sync"
	"time"
)

const (
	// patience is how long a call outside may keep all threads waiting.
	patience = 5 * time.Millisecond
	// longestTurn ends the turn of a thread that nothing else preempts.
	longestTurn = 50 * time.Millisecond
)

// Seeded is the dispatcher for running a program on the memory model. One thread runs at a time, and a seeded
// generator picks the next. Time and the outside world are real, so they alone can make two runs differ.
type Seeded struct {
	real *Parallel // for its clock, its alarms and its way of running services

	mu       sync.Mutex
	random   *rand.Rand
	waiting  []claim
	current  *mailbox
	carried  bool
	watchdog *time.Timer
	// away is the current thread while it is in a call outside, until handOver fires.
	away     *mailbox
	handOver *time.Timer
}

// claim is a thread's wish to run. One that is back from a call outside has a carrier of its own, which waits on back.
type claim struct {
	box  *mailbox
	back chan struct{}
}

// NewSeeded makes the dispatcher.
func NewSeeded(seed uint64) *Seeded {
	s := &Seeded{real: NewParallel(1), random: rand.New(rand.NewPCG(seed, 1))}
	s.watchdog, s.handOver = stoppedTimer(s.Preempt), stoppedTimer(s.goOnWithout)
	return s
}

// Now implements Dispatcher.
func (s *Seeded) Now() time.Duration { return s.real.Now() }

// NewAlarm implements Dispatcher.
func (s *Seeded) NewAlarm(to *Address) Alarm { return s.real.NewAlarm(to) }

// Crowded implements Dispatcher.
func (s *Seeded) Crowded() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.waiting) > 0
}

// Preempt ends the current turn soon, if another thread is waiting.
func (s *Seeded) Preempt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil && len(s.waiting) > 0 {
		s.current.preempt()
	}
}

// Block lets the others run if the call takes long.
func (s *Seeded) Block(a *Address, call func()) {
	s.Lend(a)
	call()
	s.Reclaim(a)
}

// Lend is the first half of Block.
func (s *Seeded) Lend(a *Address) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.away = &a.box
	s.handOver.Reset(patience)
}

// Reclaim is the second half of Block.
func (s *Seeded) Reclaim(a *Address) {
	s.mu.Lock()
	keptTurn := s.away == &a.box
	if keptTurn {
		s.away = nil
		s.handOver.Stop()
	}
	s.mu.Unlock()
	if !keptTurn {
		back := make(chan struct{})
		s.enqueue(claim{&a.box, back})
		<-back
	}
}

func (s *Seeded) goOnWithout() {
	s.mu.Lock()
	away := s.away
	s.away = nil
	s.mu.Unlock()
	if away != nil {
		s.carry()
	}
}

func (s *Seeded) ready(m *mailbox) {
	if m.preempt == nil {
		s.real.ready(m)
	} else {
		s.enqueue(claim{box: m})
	}
}

func (s *Seeded) enqueue(c claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting = append(s.waiting, c); !s.carried {
		s.carried = true
		go s.carry()
	} else if len(s.waiting) == 1 {
		s.watchdog.Reset(longestTurn)
	}
}

func (s *Seeded) next() (c claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.carried = len(s.waiting) > 0; s.carried {
		// Only those that have waited longest take part, so that none starves in a crowd.
		i := s.random.IntN(min(len(s.waiting), 8))
		c = s.waiting[i]
		copy(s.waiting[1:], s.waiting[:i])
		s.waiting = s.waiting[1:]
	}
	if s.current = c.box; len(s.waiting) > 0 {
		s.watchdog.Reset(longestTurn)
	} else {
		s.watchdog.Stop()
	}
	return c
}

func (s *Seeded) carry() {
	for c := s.next(); c.box != nil; c = s.next() {
		if c.back != nil {
			close(c.back)
			return
		}
		for m, over := c.box, false; !over; {
			m.step()
			over, m.turnEnded = m.turnEnded, false
			if m.settle() {
				break
			} else if over {
				s.enqueue(c)
			}
		}
	}
}

// SetAside implements Dispatcher. With one thread at a time, a futile turn slows no pause down.
func (s *Seeded) SetAside() {}

// Restore implements Dispatcher.
func (s *Seeded) Restore() {}
