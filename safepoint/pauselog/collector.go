package pauselog

// A Collector is the name after "Using" in a log. It chooses the wording of the other lines.
type Collector = string

// The collectors. Any other name is worded like Serial.
const (
	Serial   Collector = "Serial"
	Parallel Collector = "Parallel"
	CMS      Collector = "Concurrent Mark Sweep"
	G1       Collector = "G1"
)

// A Kind is what a collection did.
type Kind uint8

// The kinds of collection.
const (
	Young           Kind = iota // G1 words it "Young (Normal)"
	ConcurrentStart             // G1: a young collection that also starts marking
	PrepareMixed                // G1: the young collection before the mixed ones
	Mixed                       // G1: the young regions and some old ones
	InitialMark                 // CMS
	Remark                      // CMS and G1
	Cleanup                     // G1
	Full
)

// Evacuates reports whether the collection copies the young generation's survivors.
func (k Kind) Evacuates() bool { return k <= Mixed }

// marks reports whether the pause is a step of a concurrent cycle. It has no cause and no lines about the spaces.
func (k Kind) marks() bool { return !k.Evacuates() && k != Full }

// String is the kind's name in the JSON log.
func (k Kind) String() string {
	return [...]string{"young", "concurrent_start", "prepare_mixed", "mixed", "initial_mark", "remark", "cleanup", "full"}[k]
}

// Describe gives what follows "Pause" in the collector's text log.
func (k Kind) Describe(collector Collector, cause string) string {
	if k.marks() {
		return k.title(collector)
	}
	return k.title(collector) + " (" + cause + ")"
}

func (k Kind) title(collector Collector) string {
	if k == Young && collector == G1 {
		return "Young (Normal)"
	}
	return [...]string{
		"Young", "Young (Concurrent Start)", "Young (Prepare Mixed)", "Young (Mixed)", "Initial Mark", "Remark", "Cleanup", "Full",
	}[k]
}

// Operation is HotSpot's name for the safepoint of a request that asks the collector for this kind.
func (k Kind) Operation(collector Collector) string {
	forAllocation, full, remark := "GenCollectForAllocation", "GenCollectFull", "CMS_Final_Remark"
	switch collector {
	case Parallel:
		forAllocation, full = "ParallelGCFailedAllocation", "ParallelGCSystemGC"
	case G1:
		forAllocation, full, remark = "G1CollectForAllocation", "G1CollectFull", "G1PauseRemark"
	}
	switch k {
	case InitialMark:
		return "CMS_Initial_Mark"
	case Remark:
		return remark
	case Cleanup:
		return "G1PauseCleanup"
	case Full:
		return full
	}
	return forAllocation
}

// AllocationCause is HotSpot's cause for a collection of this kind that a failed allocation brought about.
// Log analysers look causes up in a fixed table.
func (k Kind) AllocationCause(collector Collector) string {
	switch {
	case collector != G1:
		return "Allocation Failure"
	case k == Full:
		return "G1 Compaction Pause"
	}
	return "G1 Evacuation Pause"
}
