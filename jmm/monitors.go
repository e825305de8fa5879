package jmm

import (
	"maps"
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
	// mobile are those whose objects the next evacuation may move.
	mobile []*monitor
	spare  []*monitor
}

type monitor struct {
	object   heap.Ref
	entrants actors.Queue[*actors.Address]
	waiters  waitSet
	place    int // in mobile, or settled
}

const settled = -1

func (ms *monitors) receive(message any) {
	switch message := message.(type) {
	case *actors.Enter:
		ms.enter(message.From, message.Object)
	case *actors.Exit:
		ms.exit(message.Object)
		message.MarkRead()
	case *actors.Wait:
		ms.wait(message)
	case actors.CancelWait:
		ms.cancelWait(message.Wait)
	case *actors.Notify:
		ms.notify(message.Object, message.All)
		message.MarkRead()
	}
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
		ms.listAsMobile(m)
	}
	return m
}

func (ms *monitors) listAsMobile(m *monitor) {
	m.place, ms.mobile = len(ms.mobile), append(ms.mobile, m)
}

const maxSpareMonitors = 64

func (ms *monitors) closeIfIdle(m *monitor) {
	if m.entrants.Len() == 0 && m.waiters.first == nil {
		delete(ms.byObject, m.object)
		if last := len(ms.mobile) - 1; m.place != settled {
			ms.mobile[m.place], ms.mobile[last].place = ms.mobile[last], m.place
			ms.mobile = ms.mobile[:last]
		}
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
	m.waiters.add(request)
	ms.base.SetStatusBits(object, heap.HasWaiters)
	if ms.base.ClearStatusBits(object, heap.Locked|heap.Contended)&heap.Contended != 0 {
		ms.exit(object)
	}
}

func (ms *monitors) cancelWait(request *actors.Wait) {
	if request.Next != nil {
		m := ms.byObject[request.Object]
		ms.removeWaiter(m, request)
		ms.closeIfIdle(m)
		request.From.Send(actors.WaitCancelled{})
	}
}

func (ms *monitors) removeWaiter(m *monitor, request *actors.Wait) {
	if m.waiters.remove(request); m.waiters.first == nil {
		ms.base.ClearStatusBits(m.object, heap.HasWaiters)
	}
}

func (ms *monitors) notify(object heap.Ref, all bool) {
	m := ms.byObject[object]
	if m == nil || m.waiters.first == nil {
		return
	}
	for more := true; more; more = all && m.waiters.first != nil {
		w := m.waiters.first
		ms.removeWaiter(m, w)
		w.Notified()
		m.entrants.Push(w.From)
	}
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

// rekey follows all the objects through a collection.
func (ms *monitors) rekey(visit func(*heap.Ref)) {
	ms.mobile = slices.AppendSeq(ms.mobile[:0], maps.Values(ms.byObject))
	ms.rekeyMobile(visit, func(heap.Ref) bool { return true })
}

// rekeyMobile leaves out the objects that were not to move soon at its last call.
func (ms *monitors) rekeyMobile(visit func(*heap.Ref), movesSoon func(heap.Ref) bool) {
	var moved []*monitor
	chosen := ms.mobile
	ms.mobile = ms.mobile[:0]
	for _, m := range chosen {
		object := m.object
		if visit(&m.object); m.object != object {
			delete(ms.byObject, object)
			moved = append(moved, m)
		}
		if m.place = settled; movesSoon(m.object) {
			ms.listAsMobile(m)
		}
	}
	for _, m := range moved {
		ms.byObject[m.object] = m
	}
}

// waitSet is a ring of waits, so that any of them leaves it in constant time.
type waitSet struct{ first *actors.Wait }

func (s *waitSet) add(w *actors.Wait) {
	if s.first == nil {
		s.first, w.Previous = w, w
	}
	last := s.first.Previous
	w.Previous, w.Next = last, s.first
	last.Next, s.first.Previous = w, w
}

func (s *waitSet) remove(w *actors.Wait) {
	w.Previous.Next, w.Next.Previous = w.Next, w.Previous
	if w.Next == w {
		s.first = nil
	} else if s.first == w {
		s.first = w.Next
	}
	w.Previous, w.Next = nil, nil
}
