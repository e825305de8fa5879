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
// counts towards no capacity.
type Usage struct{ Eden, Survivor, Old, Metaspace Space }

func (u Usage) young() Space { return u.Eden.plus(u.Survivor) }
func (u Usage) heap() Space  { return u.young().plus(u.Old) }

// Phase is one step of a collection. Name is printed as it is, as in "Phase 1: Mark live objects".
type Phase struct {
	Name     string
	Duration time.Duration
}

// Collection is one garbage collection.
type Collection struct {
	ID            int
	Full          bool
	Cause         string // "Allocation Failure", "System.gc()"
	Start         time.Time
	Duration      time.Duration
	User, System  time.Duration // CPU time
	Before, After Usage
	Phases        []Phase // back to back from Start

	// The rest describes young collections only.
	TenuringThreshold, MaxTenuringThreshold int
	DesiredSurvivorBytes                    uint64
	AgeBytes                                []uint64 // surviving bytes, indexed by age
}

// Pause is one stop of the world.
type Pause struct {
	Number     uint64
	Operation  string        // "GenCollectForAllocation", "GenCollectFull", "Deoptimize", "ThreadDump"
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

// detached returns a copy that shares no memory with the collector's own tables.
func (p Pause) detached() Pause {
	p.Collections = slices.Clone(p.Collections)
	for i := range p.Collections {
		c := &p.Collections[i]
		c.Phases, c.AgeBytes = slices.Clone(c.Phases), slices.Clone(c.AgeBytes)
	}
	return p
}
