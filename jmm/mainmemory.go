package jmm

import (
	"github.com/asynkron/protoactor-go/actor"

	"actorjvm/actors"
	"actorjvm/heap"
)

// MainMemory is the actor that owns the heap between pauses. It never waits for another actor.
type MainMemory struct {
	*actors.Address
	heap     *heap.Heap
	monitors monitors
	// Model gets the accesses of the threads that do not use the host's memory. Set it before the first.
	Model   Model
	history *History
}

// Model is what main memory does with accesses: it orders them, and chooses what each read sees.
type Model interface {
	// Access replies to a, now or when it chooses.
	Access(a *actors.Access)
	// Execute begins a new execution.
	Execute()
}

// SpawnMainMemory starts the actor. Threads that only send accesses need no heap.
func SpawnMainMemory(system *actors.System, h *heap.Heap) *MainMemory {
	m := &MainMemory{Address: system.NewService(), heap: h}
	if h != nil {
		m.monitors = monitors{base: h.Base, byObject: map[heap.Ref]*monitor{}}
	}
	m.Spawn(m)
	return m
}

// Keep gives main memory the history to which working memories flush.
func (m *MainMemory) Keep(h *History) { m.history, h.mainMemory, h.heap = h, m.Address, m.heap }

// Receive implements actor.Actor.
func (m *MainMemory) Receive(context actor.Context) {
	switch message := context.Message().(type) {
	case *actors.Access:
		m.Model.Access(message)
	case *actors.Flush:
		m.history.receive(message)
	case actors.Execute:
		m.Model.Execute()
	case *actors.Allocate:
		message.Chunk, message.Granted = m.heap.Allocate(message.Need, message.Want)
		message.Collections = m.heap.Collections()
		message.From.Send(message)
	case *actors.Stop:
		// Every thread has stopped, so this is the last message until they resume.
		message.From.Send(actors.Stopped{Pause: message.Pause})
	default:
		m.monitors.receive(message)
	}
}

// VisitRoots passes on the objects that have monitors. The world must be stopped.
func (m *MainMemory) VisitRoots(visit func(*heap.Ref)) {
	m.monitors.rekey(visit)
	m.forgetHistory()
}

// VisitChangedRoots implements heap.Roots.
func (m *MainMemory) VisitChangedRoots(all bool, visit func(*heap.Ref)) {
	if all {
		m.monitors.rekey(visit)
	} else {
		m.monitors.rekeyMobile(visit, m.heap.MovesSoon)
	}
	m.forgetHistory()
}

// forgetHistory drops what knows objects by their places.
func (m *MainMemory) forgetHistory() {
	if m.history != nil {
		m.history.forget()
	}
}
