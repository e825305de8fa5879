package jmm

import (
	"math/rand/v2"
	"sync/atomic"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/heap"
)

const (
	// maxActions is how many actions main memory remembers. Forgetting makes all writes so far visible to everyone.
	maxActions = 2048
	// A turn is up to 2 to this power accesses long.
	longestTurnInBits = 14
	// A run earns an event of the model for so many accesses, and spends them once it has saved up fullCredit.
	accessesForAnEvent, fullCredit = 32, 1 << 14
)

// History is what main memory keeps of a running program: its recent past.
// Its choices are random, and cautious: volatile reads and updates are never stale, and writes are ordered as they come.
//
// An event of the model costs as much as dozens of accesses, and matters only if a later read asks what else it may see.
// So actions are only listed until one does, and reads ask only while there is credit. It is always legal to see the newest write.
type History struct {
	HistoryConfig
	mainMemory *actors.Address
	heap       *heap.Heap
	random     *rand.Rand
	made       atomic.Int32

	past   recall
	credit int

	// The working memories consult these, in turn.
	doubts  doubts
	asking  bool
	active  *Working
	started int32 // how many of those made have been allowed for
	turn    int   // accesses left
}

// HistoryConfig steers a History.
type HistoryConfig struct {
	Seed uint64
	// Fresh makes every read see the newest write.
	Fresh bool
	// Preempt ends the turn of the thread that is running. Threads must run one at a time.
	Preempt func()
	// Trace, if set, gets each action.
	Trace *zap.Logger
}

// NewHistory makes a history, which needs a main memory to Keep it before any access.
func NewHistory(config HistoryConfig) *History {
	h := &History{HistoryConfig: config, random: rand.New(rand.NewPCG(config.Seed, 2)), credit: fullCredit}
	h.past.init()
	return h
}

// NewWorking makes a thread's working memory. Any goroutine may call it.
func (h *History) NewWorking(base heap.Base) Memory {
	w := &Working{Exclusive: Exclusive{Host{Base: base}}, history: h}
	w.flush.Sender = int(h.made.Add(1)) - 1
	return w
}

func (h *History) switchTo(w *Working) {
	if h.active != nil && len(h.active.flush.Buffered) > 0 {
		h.active.send(nil)
	}
	// All that came before a thread's start happens-before it.
	if h.active = w; int32(w.flush.Sender) >= h.started {
		h.started = h.made.Load()
		h.forget()
	}
}

func (h *History) endTurn() {
	h.turn = 1 + h.random.IntN(1<<h.random.IntN(longestTurnInBits+1))
	if h.credit = min(h.credit+h.turn/accessesForAnEvent, fullCredit); h.credit == fullCredit {
		h.asking = !h.Fresh
	}
	h.Preempt()
}

// forget also drops the buffer of the one working memory that may have any.
func (h *History) forget() {
	if h.forgetActions(); h.active != nil {
		h.active.flush.Buffered = h.active.flush.Buffered[:0]
	}
}

func (h *History) forgetActions() {
	if h.past.len() > 0 {
		h.past.forget()
		h.doubts = doubts{}
	}
}

func (h *History) receive(f *actors.Flush) {
	for _, entry := range f.Buffered {
		h.perform(&record{
			Action: actors.Action{Thread: f.Sender, Op: entry.Op, Variable: entry.Variable, Value: entry.Value}, newest: entry.Old,
		})
	}
	if a := f.Access; a != nil {
		r := record{Action: a.Action, newest: a.Initial}
		a.Found = h.perform(&r)
	}
	f.Done.Store(true)
}

func (h *History) perform(r *record) uint64 {
	if h.past.len() >= maxActions {
		h.forgetActions()
	}
	found, stale := r.newest, false
	switch {
	case r.Op == actors.Read && r.Traits&actors.Fresh == 0:
		found, stale = h.choose(r)
	case r.Op == actors.Fence && r.Mode.Acquires():
		h.forgetActions() // it would need the plain reads before it, which are not kept
	default:
		h.past.add(r)
	}
	if r.Op == actors.Write || r.Op == actors.Update {
		h.doubts.raise(r.Variable, r.Thread)
	}
	if h.Trace != nil {
		h.trace(r, found, stale)
	}
	return found
}

// choose has a read see an older write, if the model has one for it.
func (h *History) choose(r *record) (found uint64, stale bool) {
	options, cost := h.past.options(r)
	if h.credit -= cost; h.credit <= 0 {
		h.asking = false
	}
	chosen := options[0]
	if stale = len(options) > 1; stale {
		chosen = options[1+h.random.IntN(len(options)-1)]
	} else {
		h.doubts.raise(r.Variable, r.Thread)
	}
	h.past.take(chosen)
	return chosen.Found, stale
}
