package heap

// Collector chooses how the shared parts are put together. Zero leaves the choice open.
type Collector uint8

// The collectors. All evacuate the young generation, and all can mark and compact the whole heap.
const (
	// Serial does only that, on one goroutine.
	Serial Collector = iota + 1
	// Parallel does it on several.
	Parallel
	// CMS also marks Old concurrently, and sweeps it into free lists.
	CMS
	// G1 marks concurrently too, evacuates the emptiest regions of Old, and sizes its pauses to a target.
	G1
)

// plan is what sets a collector apart. Its names are those of HotSpot's logs.
type plan struct {
	name     string
	parallel bool
	// regional cuts Old into regions, and keeps to the pause target.
	regional bool
	// limitsOverhead gives up on a heap that is nearly full.
	limitsOverhead bool
	fullPhases     [4]string
	// stages names the stages of a concurrent cycle, if the collector has one, and cyclePhase the whole.
	stages     [finished]string
	cyclePhase string
}

func (p *plan) concurrent() bool { return p.stages[marking] != "" }

func (c Collector) plan() plan {
	const mark, adjust = "Phase 1: Mark live objects", "Phase 3: Adjust pointers"
	sliding := [...]string{mark, "Phase 2: Compute new object addresses", adjust, "Phase 4: Move objects"}
	switch c {
	case Parallel:
		return plan{
			name: "Parallel", parallel: true, limitsOverhead: true,
			fullPhases: [...]string{"Marking Phase", "Summary Phase", "Adjust Roots", "Compaction Phase"},
		}
	case CMS:
		return plan{
			name: "Concurrent Mark Sweep", parallel: true, fullPhases: sliding,
			stages: [...]string{"Concurrent Mark", "Concurrent Sweep", "Concurrent Reset"},
		}
	case G1:
		return plan{
			name: "G1", parallel: true, regional: true,
			fullPhases: [...]string{mark, "Phase 2: Prepare for compaction", adjust, "Phase 4: Compact heap"},
			stages:     [...]string{"Concurrent Mark", "Concurrent Rebuild Remembered Sets", "Concurrent Cleanup for Next Mark"},
			cyclePhase: "Concurrent Mark Cycle",
		}
	}
	return plan{name: "Serial", fullPhases: sliding}
}

// Name is the collector's name in logs.
func (c Collector) Name() string { return c.plan().name }
