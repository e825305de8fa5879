package jmm

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"go.uber.org/zap"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/jmm/model"
)

// The bounds at which main memory forgets, which makes all writes so far visible to everyone.
const (
	maxEvents         = 2048
	maxWritesToOne    = 32
	longestTurnInBits = 14 // a turn is up to 2 to this power accesses long
)

// History is what main memory keeps of a running program: its recent past, as an execution of the model.
// Its choices are random, and cautious: only plain reads are stale, and writes are ordered as they come.
type History struct {
	HistoryConfig
	mainMemory *actors.Address
	heap       *heap.Heap
	random     *rand.Rand
	made       atomic.Int32

	execution *model.Execution
	senders   []int // by thread of the execution
	options   []model.Option
	buffered  actors.Access

	// The working memories consult these, in turn.
	written filter
	active  *Working
	turn    int // accesses left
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
	return &History{HistoryConfig: config, random: rand.New(rand.NewPCG(config.Seed, 2)), execution: model.NewExecution()}
}

// NewWorking makes a thread's working memory. Any goroutine may call it.
func (h *History) NewWorking(base heap.Base) Memory {
	w := &Working{Exclusive: Exclusive{Host{Base: base}}, history: h}
	w.flush.Sender = int(h.made.Add(1)) - 1
	return w
}

func (h *History) endTurn() {
	h.turn = 1 + h.random.IntN(1<<h.random.IntN(longestTurnInBits+1))
	h.Preempt()
}

// forget also drops the buffer of the one working memory that may have any.
func (h *History) forget() {
	if h.forgetEvents(); h.active != nil {
		h.active.flush.Buffered = h.active.flush.Buffered[:0]
	}
}

func (h *History) forgetEvents() {
	if len(h.execution.Events) > 0 {
		h.execution.Reset()
		h.senders, h.written = h.senders[:0], filter{}
	}
}

func (h *History) receive(f *actors.Flush) {
	for _, entry := range f.Buffered {
		h.buffered.Action = actors.Action{Op: entry.Op, Variable: entry.Variable, Value: entry.Value}
		h.buffered.Initial = entry.Old
		h.perform(f.Sender, &h.buffered)
	}
	f.Stale = f.Access != nil && h.perform(f.Sender, f.Access)
	f.Done.Store(true)
}

// admit makes room for an action, and gives it its thread.
func (h *History) admit(sender int, a *actors.Access) {
	x := h.execution
	full := len(x.Events) >= maxEvents || len(h.senders) == model.MaxThreads && !slices.Contains(h.senders, sender)
	if a.Op <= actors.Update {
		// The heap differs from the history if the VM itself has written there since.
		x.Open(a.Variable, a.Initial)
		_, newest := x.Newest(a.Variable)
		if full || newest != a.Initial || len(x.Writes(a.Variable)) >= maxWritesToOne {
			x.Reset()
			h.senders, h.written = h.senders[:0], filter{}
			x.Open(a.Variable, a.Initial)
		}
	} else if full {
		h.forgetEvents()
	}
	if a.Thread = slices.Index(h.senders, sender); a.Thread < 0 {
		a.Thread, h.senders = len(h.senders), append(h.senders, sender)
	}
}

func (h *History) perform(sender int, a *actors.Access) (stale bool) {
	h.admit(sender, a)
	x := h.execution
	var o model.Option
	if a.Op <= actors.Update {
		o.Source, o.Found = x.Newest(a.Variable)
		o.Place = int32(len(x.Writes(a.Variable))) + 1
	}
	if a.Op == actors.Read && a.Mode == Plain && !h.Fresh && h.random.IntN(2) == 0 {
		if h.options = x.Options(h.options[:0], a); len(h.options) > 1 {
			o, stale = h.options[1+h.random.IntN(len(h.options)-1)], true
		}
	}
	e := x.Perform(a, o)
	if a.Found = o.Found; h.Trace != nil {
		h.trace(sender, e, stale)
	}
	switch {
	case e.Writes():
		h.written.add(a.Variable)
	case a.Op == actors.Fence && a.Mode == Volatile:
		h.forgetEvents()
	case a.Op == actors.Freeze, a.Op == actors.Fence && a.Mode == Release:
		x.Publish(a.Thread)
	}
	return stale
}

// TraceVersion numbers the layout of a trace's records.
const TraceVersion = 1

func (h *History) trace(sender int, e *model.Event, stale bool) {
	name, fields := e.Op.String(), []zap.Field{zap.Int("thread", sender)}
	if e.Op != actors.Fence {
		fields = append(fields, zap.Uint32("object", uint32(e.Object)))
	}
	switch {
	case e.Offset == actors.MonitorOffset && e.Reads():
		name = "lock"
	case e.Offset == actors.MonitorOffset:
		name = "unlock"
	case e.Op == actors.Fence:
		fields = append(fields, zap.Stringer("mode", e.Mode))
	case e.Op != actors.Freeze:
		fields = append(fields, zap.Int("offset", int(e.Offset)), zap.Stringer("mode", e.Mode))
		if e.Reads() {
			fields = append(fields, zap.Uint64("found", e.Found), zap.Bool("stale", stale))
		}
		if e.Writes() {
			fields = append(fields, zap.Uint64("value", e.Value))
		}
	}
	h.Trace.Info(name, fields...)
}

// filter is a set of variables that may claim too many.
type filter [256]uint64

func (f *filter) place(v actors.Variable) (*uint64, uint64) {
	hash := (uint64(v.Object)<<heap.WordShift + uint64(v.Offset)) * 0x9e3779b97f4a7c15
	return &f[hash>>56], 1 << (hash >> 50 & 63)
}

func (f *filter) add(v actors.Variable) {
	word, bit := f.place(v)
	*word |= bit
}

func (f *filter) mayHave(v actors.Variable) bool {
	word, bit := f.place(v)
	return *word&bit != 0
}
