package threads

import (
	"fmt"

	"actorjvm/actors"
)

// RequestStop implements safepoint.Thread.
func (t *Thread) RequestStop() {
	t.setTripwire(raised)
	t.evict()
}

// Place implements safepoint.Thread.
func (t *Thread) Place() (thread string, frame fmt.Stringer) { return t.program.Place() }

func (t *Thread) preempt() {
	t.preempted.Store(true)
	t.RequestStop()
}

// Poll does what the thread has been asked to do. It is a safepoint.
func (t *Thread) Poll() {
	if !t.Tripped(raised - 1) {
		return
	}
	if t.supervisor != nil {
		t.supervisor.Step() // the wire stays raised
		return
	}
	// Lower the wire before looking, or a request that comes in between would be missed.
	t.setTripwire(t.Stack.Limit())
	if pause := t.member.Owed(); pause != 0 {
		for t.lastStop != pause {
			t.awaitReply(stopAsked)
		}
		t.becomeSafe()
		t.becomeRunning()
	}
	if t.preempted.Swap(false) {
		if t.services.Coordinator.World.Size() <= fewThreads {
			growGoStack(0)
		}
		t.program.Rest()
		t.endTurn()
	}
}

// fewThreads is how many may have the 12 KiB that growGoStack costs.
const fewThreads = 256

// growGoStack makes room for the coordinator, which runs on the last thread to stop. A busy thread is likely to be that one
// some time, and Go would then copy its stack within the pause.
//
//go:noinline
func growGoStack(index int) byte {
	var frame [8 << 10]byte
	return frame[index]
}

// Yield lets other threads run, if any are waiting to. It is a safepoint.
func (t *Thread) Yield() {
	if t.supervisor == nil && t.services.System.Dispatcher.Crowded() {
		t.endTurn()
	}
}

func (t *Thread) endTurn() {
	t.address.EndTurn()
	t.address.Send(actors.Continue{})
	t.block(continued)
}

// StopTheWorld has the coordinator run work in a pause of that name.
func (t *Thread) StopTheWorld(name string, work func()) {
	if t.supervisor != nil {
		t.supervisor.Pause()
	}
	t.services.Coordinator.Send(&actors.Operation{From: t.address, Name: name, Work: func() {
		work()
		t.stir() // work may have given the thread young objects to hold
	}})
	t.block(done)
}
