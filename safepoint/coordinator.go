package safepoint

import (
	"fmt"
	"time"

	"github.com/asynkron/protoactor-go/actor"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/safepoint/pauselog"
)

// Config is what the coordinator works with.
type Config struct {
	Heap       *heap.Heap
	Roots      heap.Roots
	MainMemory *actors.Address
	// Collected runs after each collection, while the world is still stopped.
	// The kind is Full or else Remark, if there was such a cycle: those clear weak roots.
	Collected func(heap.Kind)
	// Metaspace is the size of the class metadata, for logs.
	Metaspace func() int
	// Report, if set, gets each pause after the world has resumed. It must not block.
	Report func(pauselog.Pause)
	// ReportConcurrent, if set, gets the start and the end of each concurrent phase. It must not block.
	ReportConcurrent func(pauselog.ConcurrentPhase)
	// ReportStall, if set, gets each allocation stall, on the thread that has waited. It must not block.
	ReportStall func(pauselog.Stall)
}

// Coordinator is the actor that stops the world, has the work done, and resumes it.
// Requests that arrive while it is stopping the world share the pause.
type Coordinator struct {
	*actors.Address
	World      World
	config     Config
	dispatcher actors.Dispatcher

	requests   []any // *actors.Collect, *actors.Operation or actors.Halt
	number     actors.PauseNumber
	pausing    bool
	unanswered int
	asker      *actors.Address
	lastThread actors.Locatable
	lastFrame  fmt.Stringer
	event      pauselog.Pause
	cycles     []causedCycle // of this pause, to be described once the world runs
	lastEnd    time.Time
	// The processor time at which the pause started, and each concurrent phase.
	pauseClock  cpuClock
	phaseClocks map[string]cpuClock
}

type causedCycle struct {
	heap.Cycle
	cause string
}

// SpawnCoordinator starts the actor.
func SpawnCoordinator(system *actors.System, config Config) *Coordinator {
	c := &Coordinator{Address: system.NewService(), config: config, lastEnd: time.Now(), phaseClocks: map[string]cpuClock{}}
	c.World.coordinator = c.Address
	c.dispatcher = system.Dispatcher
	c.Spawn(c)
	return c
}

// Receive implements actor.Actor.
func (c *Coordinator) Receive(context actor.Context) {
	switch message := context.Message().(type) {
	case *actors.Collect:
		if c.isStale(message) {
			message.From.Send(actors.Done{})
			return
		}
		if !message.Request.ForAllocation() {
			c.letOthersRun()
		}
		c.request(message, message.From)
	case *actors.Operation:
		c.request(message, message.From)
	case actors.Halt:
		c.request(message, nil)
	case actors.Stopped:
		if message.Pause != c.number {
			panic("safepoint: an answer to another pause")
		}
		if message.Thread == nil {
			c.work()
			return
		}
		if c.lastThread == nil || !c.onlyWaited(message.From) {
			c.lastThread = message.Thread
		}
		c.unanswered--
		c.stopMainMemoryLast()
	}
}

// onlyWaited reports whether a thread has answered late just because it asked for the pause, and let the others go first.
func (c *Coordinator) onlyWaited(thread *actors.Address) bool {
	const longestWait = 20 * time.Microsecond
	return thread == c.asker && time.Since(c.event.Start) < longestWait
}

// letOthersRun keeps a loop of System.gc() from stopping the other threads again before they have got a core.
func (c *Coordinator) letOthersRun() {
	const breather = 400 * time.Microsecond // a sleeping core can take most of this to wake
	if !c.pausing && c.dispatcher.Crowded() {
		for time.Since(c.lastEnd) < breather {
			actors.Relax()
		}
	}
}

// isStale reports whether another thread's collection may have made room already.
func (c *Coordinator) isStale(request *actors.Collect) bool {
	return request.Request.ForAllocation() && request.Collections != c.config.Heap.Collections()
}

func (c *Coordinator) request(message any, from *actors.Address) {
	c.requests = append(c.requests, message)
	if c.pausing {
		return
	}
	c.pausing, c.asker, c.lastThread, c.lastFrame = true, from, nil, nil
	c.number++
	c.pauseClock = c.readCPUClock()
	now := time.Now()
	c.event = pauselog.Pause{Number: uint64(c.number), Start: now, SinceLast: now.Sub(c.lastEnd)}
	c.dispatcher.SetAside()
	c.config.Heap.Hush()
	c.unanswered = c.World.stop(&actors.Stop{Pause: c.number, From: c.Address})
	c.event.RunningThreads, c.event.TotalThreads = c.unanswered, c.World.Size()
	// The last to answer does the work. Let that be the thread that has asked, whose caches and Go stack are ready for it.
	c.ExpectMail(c.unanswered - 1)
	c.stopMainMemoryLast()
}

func (c *Coordinator) stopMainMemoryLast() {
	if c.unanswered == 0 {
		c.config.MainMemory.Send(&actors.Stop{Pause: c.number, From: c.Address})
	}
}

// work runs while the world is stopped.
func (c *Coordinator) work() {
	stopped := time.Now()
	c.event.TimeToStop = stopped.Sub(c.event.Start)
	if c.config.Report != nil && c.lastThread != nil {
		c.event.LastThread, c.lastFrame = c.lastThread.Place()
	}
	var served []*actors.Address
	for _, request := range c.requests {
		switch request := request.(type) {
		case *actors.Collect:
			c.collect(request)
			served = append(served, request.From)
		case *actors.Operation:
			c.name(request.Name)
			request.Work()
			served = append(served, request.From)
		case actors.Halt:
			c.config.Heap.Halt()
			c.report(stopped)
			c.dispatcher.Restore() // so that the threads can be unwound
			close(request.Stopped)
			return
		}
	}
	c.requests, c.pausing = c.requests[:0], false
	c.lastEnd = time.Now()
	c.World.resume()
	c.dispatcher.Restore()
	for _, from := range served {
		if from != nil {
			from.Send(actors.Done{})
		}
	}
	c.report(stopped)
	c.config.Heap.Continue(c.reportConcurrent)
}

// name calls the pause after its first request.
func (c *Coordinator) name(operation string) {
	if c.event.Operation == "" {
		c.event.Operation = operation
	}
}

func (c *Coordinator) report(stopped time.Time) {
	if c.config.Report == nil || c.event.Operation == "" {
		return
	}
	if c.pausing {
		c.lastEnd = time.Now()
	}
	if c.event.Stopped = c.lastEnd.Sub(stopped); c.lastFrame != nil {
		c.event.LastFrame = c.lastFrame.String()
	}
	for i := range c.cycles {
		c.event.Collections = append(c.event.Collections, c.describe(&c.cycles[i].Cycle, c.cycles[i].cause))
	}
	c.cycles = c.cycles[:0]
	c.shareCPUTime()
	c.config.Report(c.event)
}

func (c *Coordinator) collect(request *actors.Collect) {
	if c.isStale(request) {
		return
	}
	asked, deepest := pauselog.Young, heap.Young
	if request.Request.Full {
		asked = pauselog.Full
	}
	c.name(asked.Operation(c.config.Heap.Config().Collector.Name()))
	request.OutOfMemory = !c.config.Heap.Collect(request.Request, c.config.Roots, func(cycle heap.Cycle) {
		deepest = max(deepest, cycle.Kind)
		if c.config.Report != nil {
			c.cycles = append(c.cycles, causedCycle{cycle, request.Cause})
		}
	})
	c.config.Collected(deepest)
}
