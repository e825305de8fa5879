package safepoint

import (
	"cmp"
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// cpuClock is the processor time that the process has used.
type cpuClock struct{ user, system time.Duration }

func (c *Coordinator) readCPUClock() cpuClock {
	var usage unix.Rusage
	if c.config.Report == nil || unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil {
		return cpuClock{}
	}
	return cpuClock{time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())}
}

func logged(kind heap.Kind) pauselog.Kind {
	return [...]pauselog.Kind{
		heap.Young: pauselog.Young, heap.ConcurrentStart: pauselog.ConcurrentStart, heap.Mixed: pauselog.Mixed,
		heap.InitialMark: pauselog.InitialMark, heap.Remark: pauselog.Remark, heap.Full: pauselog.Full,
	}[kind]
}

// shareCPUTime gives the collections of a pause their shares of the processor time that it has used. The clock is
// read only while the world runs, since the system likes to take the core from whoever asks for it.
func (c *Coordinator) shareCPUTime() {
	if len(c.event.Collections) == 0 {
		return
	}
	now := c.readCPUClock()
	for i := range c.event.Collections {
		collection := &c.event.Collections[i]
		share := float64(collection.Duration) / float64(c.event.TimeToStop+c.event.Stopped)
		collection.User = time.Duration(share * float64(now.user-c.pauseClock.user))
		collection.System = time.Duration(share * float64(now.system-c.pauseClock.system))
	}
}

// describe turns a cycle into its event.
func (c *Coordinator) describe(cycle *heap.Cycle, cause string) pauselog.Collection {
	kind, config := logged(cycle.Kind), c.config.Heap.Config()
	event := pauselog.Collection{
		ID: int(cycle.Number), Kind: kind, Cause: cmp.Or(cause, kind.AllocationCause(config.Collector.Name())),
		Start: cycle.Start, Duration: cycle.Duration,
		Before: c.Usage(cycle.Before), After: c.Usage(cycle.After), EvacuationFailed: cycle.Overflowed,
	}
	for _, phase := range cycle.Phases {
		event.Phases = append(event.Phases, pauselog.Phase(phase))
	}
	if config.Collector != heap.Serial {
		event.Workers, event.MaxWorkers = cycle.Workers, config.Workers
	}
	if config.Collector == heap.G1 {
		event.Regions = countRegions(cycle, heap.RegionSize(config.Max))
	}
	if kind.Evacuates() {
		event.TenuringThreshold, event.MaxTenuringThreshold = cycle.TenuringThreshold, config.TenuringLimit()
		event.DesiredSurvivorBytes = uint64(cycle.DesiredSurvivors)
		for _, size := range cycle.SurvivorsByAge {
			event.AgeBytes = append(event.AgeBytes, uint64(size.Bytes()))
		}
	}
	return event
}

// countRegions measures the generations in regions. Large objects count as old.
func countRegions(cycle *heap.Cycle, size int) pauselog.Regions {
	regions := func(bytes int) int { return (bytes + size - 1) / size }
	count := func(u heap.Usage) pauselog.RegionCounts {
		return pauselog.RegionCounts{Eden: regions(u.Eden.Used), Survivor: regions(u.Survivor.Used), Old: regions(u.Old.Used)}
	}
	return pauselog.Regions{
		Before: count(cycle.Before), After: count(cycle.After),
		EdenTarget: regions(cycle.After.Eden.Capacity), SurvivorTarget: regions(cycle.After.Survivor.Capacity),
	}
}

// reportConcurrent runs on the coordinator or on the collector's goroutine, never on both at once.
func (c *Coordinator) reportConcurrent(phase heap.ConcurrentPhase) {
	if c.config.ReportConcurrent == nil {
		return
	}
	now := c.readCPUClock()
	event := pauselog.ConcurrentPhase{ID: int(phase.Number), Name: phase.Name, Start: phase.Start, Ended: phase.Ended, Duration: phase.Duration}
	if began := c.phaseClocks[phase.Name]; phase.Ended {
		event.User, event.System = now.user-began.user, now.system-began.system
	}
	c.phaseClocks[phase.Name] = now
	c.config.ReportConcurrent(event)
}

// Stalled reports that a thread, which is the caller, has waited for concurrent work since start.
func (c *Coordinator) Stalled(thread actors.Locatable, start time.Time, duration time.Duration) {
	if c.config.ReportStall != nil {
		name, _ := thread.Place()
		c.config.ReportStall(pauselog.Stall{Thread: name, Start: start, Duration: duration})
	}
}

// Usage is the heap's usage as logs show it.
func (c *Coordinator) Usage(u heap.Usage) pauselog.Usage {
	space := func(f heap.Fill) pauselog.Space {
		return pauselog.Space{Used: uint64(f.Used), Capacity: uint64(f.Capacity)}
	}
	metaspace := c.config.Metaspace()
	return pauselog.Usage{
		Eden: space(u.Eden), Survivor: space(u.Survivor), Old: space(u.Old),
		Metaspace: space(heap.Fill{Used: metaspace, Capacity: metaspace}),
	}
}
