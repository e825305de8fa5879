package safepoint

import (
	"sync"
	"sync/atomic"

	"actorjvm/actors"
)

// World knows which threads are running. A thread that is not is safe: it leaves the heap and its
// own stack alone, and a pause costs it nothing. So stopping takes time in the cores, not the threads.
type World struct {
	// Delay, if set, is called inside each window of the handshake, for tests to widen.
	Delay func()

	coordinator *actors.Address
	members     atomic.Int64

	mu       sync.Mutex
	stopping bool
	running  []*Member
	held     []*Member // those that want to run when the pause ends
}

// Thread is a Java thread, as the handshake sees it.
type Thread interface {
	actors.Locatable
	// RequestStop makes the thread poll soon.
	RequestStop()
}

// Member is one thread's part in the handshake. Only that thread calls its methods.
type Member struct {
	world   *World
	thread  Thread
	address *actors.Address
	index   int // in world.running
	owed    atomic.Uint64
}

// Join adds a thread, which is safe to begin with.
func (w *World) Join(thread Thread, address *actors.Address) *Member {
	w.members.Add(1)
	return &Member{world: w, thread: thread, address: address}
}

// Size counts the threads.
func (w *World) Size() int { return int(w.members.Load()) }

// Quit removes a safe thread.
func (m *Member) Quit() { m.world.members.Add(-1) }

func (w *World) delay() {
	if w.Delay != nil {
		w.Delay()
	}
}

// TryRun makes a safe thread running. It fails during a pause, and Resume follows.
func (m *Member) TryRun() bool {
	w := m.world
	w.delay()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopping {
		w.held = append(w.held, m)
		return false
	}
	m.index = len(w.running)
	w.running = append(w.running, m)
	return true
}

// Owed is the pause that waits for this thread, or zero.
func (m *Member) Owed() actors.PauseNumber { return actors.PauseNumber(m.owed.Load()) }

// BecomeSafe makes a running thread safe. If a pause is waiting for it, it answers now,
// since it may be about to block without reading its mail.
func (m *Member) BecomeSafe() {
	w := m.world
	w.delay()
	w.mu.Lock()
	last := len(w.running) - 1
	w.running[m.index], w.running[last].index = w.running[last], m.index
	w.running = w.running[:last]
	pause := m.Owed()
	w.mu.Unlock()
	if pause != 0 {
		m.owed.Store(0)
		w.delay()
		w.coordinator.Send(actors.Stopped{Pause: pause, Thread: m.thread, From: m.address})
	}
}

// stop lets no more threads run, and asks those that do to stop. It returns how many they are.
func (w *World) stop(request *actors.Stop) int {
	w.mu.Lock()
	w.stopping = true
	asked := append([]*Member(nil), w.running...)
	for _, m := range asked {
		m.owed.Store(uint64(request.Pause))
		m.thread.RequestStop()
	}
	w.mu.Unlock()
	for _, m := range asked {
		w.delay()
		m.address.Send(request)
	}
	return len(asked)
}

func (w *World) resume() {
	w.mu.Lock()
	held := w.held
	w.stopping, w.held = false, nil
	w.mu.Unlock()
	for _, m := range held {
		w.delay()
		m.address.Send(actors.Resume{})
	}
}
