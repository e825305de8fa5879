package jmm

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/heap"
)

// monitors are the queues behind contended locks and wait sets.
//
// The lock itself is always the Locked bit of the header, and its owner is whoever has the object on its
// lock stack. So a lock never needs inflating, and a monitor exists only while a thread is queued in it.
// The Contended bit makes the owner send Exit. It is cleared by that, and set again by the Enter of the
// thread that Exit wakes, so only one thread at a time is on its way to compete for the lock.
type monitors struct {
	base     heap.Base
	byObject map[heap.Ref]*monitor
	spare    []*monitor
}

type monitor struct {
	object   heap.Ref
	entrants actors.Queue[*actors.Address]
	waiters  []*actors.Wait
}

func (ms *monitors) open(object heap.Ref) *monitor {
	m := ms.byObject[object]
	if m == nil {
		if last := len(ms.spare) - 1; last >= 0 {
			m, ms.spare = ms.spare[last], ms.spare[:last]
		} else {
			m = &monitor{}
		}
		m.object, ms.byObject[object] = object, m
	}
	return m
}

const maxSpareMonitors = 64

func (ms *monitors) closeIfIdle(m *monitor) {
	if m.entrants.Len() == 0 && len(m.waiters) == 0 {
		delete(ms.byObject, m.object)
		if len(ms.spare) < maxSpareMonitors {
			ms.spare = append(ms.spare, m)
		}
	}
}

func (ms *monitors) enter(thread *actors.Address, object heap.Ref) {
	for {
		status := ms.base.Status(object)
		if status&heap.Locked != 0 {
			if ms.base.SwapStatus(object, status, status|heap.Contended) {
				ms.open(object).entrants.Push(thread)
				return
			}
			continue
		}
		next := status | heap.Locked
		if m := ms.byObject[object]; m != nil && m.entrants.Len() > 0 {
			next |= heap.Contended
		}
		if ms.base.SwapStatus(object, status, next) {
			thread.Send(actors.Entered{})
			return
		}
	}
}

func (ms *monitors) exit(object heap.Ref) {
	if m := ms.byObject[object]; m != nil && m.entrants.Len() > 0 {
		m.entrants.Pop().Send(actors.Retry{})
		ms.closeIfIdle(m)
	}
}

func (ms *monitors) wait(request *actors.Wait) {
	object := request.Object
	m := ms.open(object)
	m.waiters = append(m.waiters, request)
	ms.base.SetStatusBits(object, heap.HasWaiters)
	if ms.base.ClearStatusBits(object, heap.Locked|heap.Contended)&heap.Contended != 0 {
		ms.exit(object)
	}
}

func (ms *monitors) cancelWait(thread *actors.Address, object heap.Ref) {
	m := ms.byObject[object]
	if m == nil {
		return
	}
	if i := slices.IndexFunc(m.waiters, func(w *actors.Wait) bool { return w.From == thread }); i >= 0 {
		ms.keepWaiters(m, slices.Delete(m.waiters, i, i+1))
		ms.closeIfIdle(m)
		thread.Send(actors.WaitCancelled{})
	}
}

func (ms *monitors) keepWaiters(m *monitor, waiters []*actors.Wait) {
	if m.waiters = waiters; len(waiters) == 0 {
		ms.base.ClearStatusBits(m.object, heap.HasWaiters)
	}
}

func (ms *monitors) notify(object heap.Ref, all bool) {
	m := ms.byObject[object]
	if m == nil || len(m.waiters) == 0 {
		return
	}
	chosen := m.waiters[:1]
	if all {
		chosen = m.waiters
	}
	for _, w := range chosen {
		w.Notified()
		m.entrants.Push(w.From)
	}
	ms.keepWaiters(m, slices.Delete(m.waiters, 0, len(chosen)))
	// The notifier does not wait for this, and may have unlocked already.
	for {
		status := ms.base.Status(object)
		if status&heap.Locked == 0 {
			ms.exit(object)
			return
		}
		if ms.base.SwapStatus(object, status, status|heap.Contended) {
			return
		}
	}
}

// rekey follows the objects through a collection.
func (ms *monitors) rekey(visit func(*heap.Ref)) {
	var moved []*monitor
	for object, m := range ms.byObject {
		if visit(&m.object); m.object != object {
			delete(ms.byObject, object)
			moved = append(moved, m)
		}
	}
	for _, m := range moved {
		ms.byObject[m.object] = m
	}
}

// rekeyMobile may leave out the objects that were not to move soon at its last call.
func (ms *monitors) rekeyMobile(visit func(*heap.Ref), _ func(heap.Ref) bool) { ms.rekey(visit) }

func (ms *monitors) receive(message any) {
	switch message := message.(type) {
	case *actors.Enter:
		ms.enter(message.From, message.Object)
	case actors.Exit:
		ms.exit(message.Object)
	case *actors.Wait:
		ms.wait(message)
	case actors.CancelWait:
		ms.cancelWait(message.From, message.Object)
	case actors.Notify:
		ms.notify(message.Object, message.All)
	}
}
