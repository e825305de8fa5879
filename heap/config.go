package heap

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"time"
)

// MaxWorkers bounds Tuning.Workers.
const MaxWorkers = 64

// Config sizes a heap, in bytes.
type Config struct {
	Max     int
	Initial int // the heap does not shrink below this
	Young   int // zero lets the young generation size itself

	Collector Collector // Serial, if zero
	Tuning

	// CollectEvery, if not zero, makes every so many allocations ask for a collection, keeps a concurrent
	// collector marking, and poisons the memory that objects have left.
	CollectEvery int
	// Verify checks the heap after each collection.
	Verify bool
}

// Tuning holds the collectors' knobs. The zero value of each is its default.
type Tuning struct {
	// NewRatio is the size of Old to that of the young generation, unless that is given.
	NewRatio int
	// SurvivorRatio is the size of Eden to that of one survivor space (8).
	SurvivorRatio int
	// MaxTenuring is how many young collections an object survives before the next promotes it (MaxAge).
	MaxTenuring *int
	// Pretenure is the size in bytes above which an object is allocated in Old.
	Pretenure int
	// NoTLAB makes every allocation a message to main memory.
	NoTLAB bool
	// Workers is how many goroutines a pause may use (one for each core). Serial has one.
	Workers int
	// PauseTarget is how long G1 plans its pauses to be at most (5 ms).
	PauseTarget time.Duration
	// IgnoreExplicit makes System.gc() do nothing.
	IgnoreExplicit bool
	// NoOverheadLimit lets Parallel go on collecting a heap that is all but full.
	NoOverheadLimit bool
}

// TenuringLimit is MaxTenuring, or its default.
func (t Tuning) TenuringLimit() int {
	if t.MaxTenuring == nil {
		return MaxAge
	}
	return *t.MaxTenuring
}

// checked fills in the defaults.
func (c Config) checked() (Config, error) {
	switch {
	case c.Max < MinHeap:
		return c, fmt.Errorf("the maximum heap size must be at least %d MiB", MinHeap>>20)
	case c.Max > MaxHeap:
		return c, fmt.Errorf("the maximum heap size must be at most %d GiB", MaxHeap>>30)
	case c.Initial > c.Max:
		return c, errors.New("the initial heap size is larger than the maximum heap size")
	case c.Young >= c.Max:
		return c, errors.New("the young generation must be smaller than the maximum heap size")
	case c.TenuringLimit() < 0 || c.TenuringLimit() > MaxAge:
		return c, fmt.Errorf("the tenuring threshold must be between 0 and %d", MaxAge)
	case min(c.NewRatio, c.SurvivorRatio, c.Pretenure, c.Workers) < 0 || c.PauseTarget < 0:
		return c, errors.New("a ratio, size, count or time of the collector is negative")
	}
	c.Collector = cmp.Or(c.Collector, Serial)
	c.SurvivorRatio = cmp.Or(c.SurvivorRatio, 8)
	c.PauseTarget = cmp.Or(c.PauseTarget, 5*time.Millisecond)
	if c.Workers = min(cmp.Or(c.Workers, runtime.GOMAXPROCS(0)), MaxWorkers); !c.Collector.plan().parallel {
		c.Workers = 1
	}
	return c, nil
}
