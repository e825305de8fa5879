package safepoint

import (
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// cpuClock is the processor time that the process has used.
type cpuClock struct{ user, system time.Duration }

func (c *Coordinator) startCPUClock() cpuClock {
	var usage unix.Rusage
	if c.config.Report == nil || unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil {
		return cpuClock{}
	}
	return cpuClock{time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())}
}

// describe turns a cycle into its event, and restarts the clock for the next.
func (c *Coordinator) describe(cycle *heap.Cycle, cause string, clock *cpuClock) pauselog.Collection {
	now := c.startCPUClock()
	event := pauselog.Collection{
		ID: int(cycle.Number), Cause: cause, Start: cycle.Start, Duration: cycle.Duration,
		User: now.user - clock.user, System: now.system - clock.system,
		Before: c.Usage(cycle.Before), After: c.Usage(cycle.After),
	}
	*clock = now
	for _, phase := range cycle.Phases {
		event.Phases = append(event.Phases, pauselog.Phase(phase))
	}
	if cycle.Full {
		event.Kind = pauselog.Full
	} else {
		event.TenuringThreshold, event.MaxTenuringThreshold = cycle.TenuringThreshold, heap.MaxAge
		event.DesiredSurvivorBytes = uint64(cycle.DesiredSurvivors)
		for _, size := range cycle.SurvivorsByAge {
			event.AgeBytes = append(event.AgeBytes, uint64(size.Bytes()))
		}
	}
	return event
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
