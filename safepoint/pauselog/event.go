package pauselog

import (
	"slices"
	"time"
)

// Space is the size of one part of memory, in bytes.
type Space struct{ Used, Capacity uint64 }

func (s Space) plus(other Space) Space {
	return Space{s.Used + other.Used, s.Capacity + other.Capacity}
}

// Usage is the state of memory at one moment. Survivor is the occupied survivor space alone; its empty twin
// counts towards no capacity. Old includes large objects, and the three capacities add up to the heap's.
type Usage struct{ Eden, Survivor, Old, Metaspace Space }

func (u Usage) young() Space { return u.Eden.plus(u.Survivor) }
func (u Usage) heap() Space  { return u.young().plus(u.Old) }

// RegionCounts is how many of G1's regions serve each purpose.
type RegionCounts struct{ Eden, Survivor, Old, Humongous int }

// Regions describes G1's regions around a collection. The targets are the most that the next collection may find.
type Regions struct {
	Before, After              RegionCounts
	EdenTarget, SurvivorTarget int
}

// Phase is one step of a collection. Name is printed as it is. Log analysers know HotSpot's names:
//
//   - a full collection of Serial or CMS: "Phase 1: Mark live objects", "Phase 2: Compute new object addresses",
//     "Phase 3: Adjust pointers", "Phase 4: Move objects";
//   - of G1: the same, with "Phase 2: Prepare for compaction" and "Phase 4: Compact heap";
//   - of Parallel: "Marking Phase", "Summary Phase", "Adjust Roots", "Compaction Phase", "Post Compact";
//   - G1's evacuation: "Pre Evacuate Collection Set", "Merge Heap Roots", "Evacuate Collection Set",
//     "Post Evacuate Collection Set", "Other".
//
// Phases of other collections may have any name: the text log has them at level debug, which analysers skip.
type Phase struct {
	Name     string
	Duration time.Duration
}

// Collection is one garbage collection, or one pause of a concurrent cycle.
type Collection struct {
	ID            int // the pauses and phases of a concurrent cycle share one
	Kind          Kind
	Cause         string // "System.gc()" or Kind.AllocationCause; unused by InitialMark, Remark and Cleanup
	Start         time.Time
	Duration      time.Duration
	User, System  time.Duration // CPU time
	Before, After Usage
	Phases        []Phase // back to back from Start

	Workers, MaxWorkers int     // those that took part, and ParallelGCThreads; 0 for Serial
	Regions             Regions // G1 only

	// The rest describes collections whose Kind evacuates.
	EvacuationFailed                        bool // some survivors found no room
	TenuringThreshold, MaxTenuringThreshold int
	DesiredSurvivorBytes                    uint64
	AgeBytes                                []uint64 // surviving bytes, indexed by age
}

// An Event is what a Log records: a Pause, a ConcurrentPhase or a Stall.
type Event interface {
	// detached returns a copy that shares no memory with the collector's own tables.
	detached() Event
	writeTo(textLog, jsonLog)
}

// ConcurrentPhase is work done beside the running program. Record it twice: when it starts, and with Ended and
// Duration set when it ends or is abandoned.
//
// CMS has "Concurrent Mark", "Concurrent Sweep" and "Concurrent Reset". G1 has MarkCycle, and inside it steps such as
// "Concurrent Scan Root Regions", "Concurrent Mark" and "Concurrent Rebuild Remembered Sets".
type ConcurrentPhase struct {
	ID       int // the cycle's
	Name     string
	Start    time.Time
	Ended    bool
	Duration time.Duration
	// User and System are the CPU time that the process used meanwhile. Only CMS logs them.
	User, System time.Duration
}

// MarkCycle names the ConcurrentPhase that spans the whole of G1's marking, from after ConcurrentStart to after Cleanup.
const MarkCycle = "Concurrent Mark Cycle"

func (c ConcurrentPhase) detached() Event { return c }

func (c ConcurrentPhase) writeTo(t textLog, j jsonLog) {
	t.concurrent(c)
	j.concurrent(c)
}

// Stall is the time for which one thread's allocation waited for concurrent work while the others ran.
type Stall struct {
	Thread   string
	Start    time.Time
	Duration time.Duration
}

func (s Stall) detached() Event { return s }

func (s Stall) writeTo(t textLog, j jsonLog) {
	t.stall(s)
	j.stall(s)
}

// Pause is one stop of the world.
type Pause struct {
	Number     uint64
	Operation  string        // Kind.Operation, "Deoptimize", "ThreadDump"
	Start      time.Time     // when the threads were asked to stop
	SinceLast  time.Duration // from the end of the previous pause to Start
	TimeToStop time.Duration // from Start until the last thread had stopped
	Stopped    time.Duration // from then until the threads were resumed

	RunningThreads, TotalThreads int
	// The last thread to stop and its Java frame; empty if none was running.
	LastThread, LastFrame string

	Collections []Collection // none, one, or several
}

func (p Pause) total() time.Duration { return p.TimeToStop + p.Stopped }

func (p Pause) waitedForThread() bool { return p.LastThread != "" || p.LastFrame != "" }

func (p Pause) writeTo(t textLog, j jsonLog) {
	t.pause(p)
	j.pause(p)
}

func (p Pause) detached() Event {
	p.Collections = slices.Clone(p.Collections)
	for i := range p.Collections {
		c := &p.Collections[i]
		c.Phases, c.AgeBytes = slices.Clone(c.Phases), slices.Clone(c.AgeBytes)
	}
	return p
}
