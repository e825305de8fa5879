package vm

import (
	"slices"
	"sync"
	"sync/atomic"

	"actorjvm/heap"
)

// roster is the threads that have been made and have not ended.
type roster struct {
	mu         sync.Mutex
	slots      []*Thread
	free       []int
	stirred    []int // the slots of the threads whose Ran is set
	nonDaemons int
	killed     bool
	// lastOut runs on the last thread to end that is no daemon.
	lastOut func(*Thread)
	census  Census
	timing  atomic.Bool
}

// Census counts the platform threads.
type Census struct {
	Started, Live, Daemons, Peak int
	// AllocatedByEnded is the bytes that threads of any kind had allocated when they ended.
	AllocatedByEnded int64
}

// Census counts the platform threads now.
func (vm *VM) Census() Census {
	vm.roster.mu.Lock()
	defer vm.roster.mu.Unlock()
	return vm.roster.census
}

// ResetPeak lowers the census's peak to the number of live threads.
func (vm *VM) ResetPeak() {
	vm.roster.mu.Lock()
	defer vm.roster.mu.Unlock()
	vm.roster.census.Peak = vm.roster.census.Live
}

// count notes that a thread has become alive (+1) or has ceased to be (-1).
func (r *roster) count(t *Thread, change int) {
	if t.virtual {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	c := &r.census
	if c.Live += change; t.daemon {
		c.Daemons += change
	}
	c.Started, c.Peak = c.Started+max(change, 0), max(c.Peak, c.Live)
}

// ThreadOf is the live thread of a java.lang.Thread, or nil. It may end at any moment;
// Unpark and Interrupt are harmless then.
func (t *Thread) ThreadOf(object heap.Ref) *Thread {
	slot := GetVolatile[int64](t, object, t.VM.Known.ThreadSlot)
	if slot == 0 {
		return nil
	}
	r := &t.VM.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.slots[slot-1]
}

// Threads lists the threads that have not ended.
func (vm *VM) Threads() (all []*Thread) {
	vm.roster.mu.Lock()
	defer vm.roster.mu.Unlock()
	for _, t := range vm.roster.slots {
		if t != nil {
			all = append(all, t)
		}
	}
	return all
}

// isFull is true for good once the threads have been killed, since C may still try to attach one.
func (r *roster) isFull(limit int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.killed || limit != 0 && len(r.slots)-len(r.free) >= limit
}

func (r *roster) add(t *Thread) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := len(r.free) - 1; last >= 0 {
		t.slot, r.free = r.free[last], r.free[:last]
	} else {
		t.slot, r.slots = len(r.slots), append(r.slots, nil)
	}
	t.Ran, r.stirred = true, append(r.stirred, t.slot)
	if r.slots[t.slot] = t; !t.daemon {
		r.nonDaemons++
	}
}

// Stirred implements threads.Program.
func (t *Thread) Stirred() {
	r := &t.VM.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stirred = append(r.stirred, t.slot)
}

// unstir takes Stirred back.
func (r *roster) unstir(t *Thread) {
	r.mu.Lock()
	defer r.mu.Unlock()
	last := len(r.stirred) - 1
	for i, slot := range slices.Backward(r.stirred) {
		if slot == t.slot {
			t.Ran, r.stirred[i], r.stirred = false, r.stirred[last], r.stirred[:last]
			return
		}
	}
}

// countOut reports whether the thread that is ending is the first to leave only daemons.
func (r *roster) countOut() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.nonDaemons--; r.nonDaemons > 0 {
		return false
	}
	r.nonDaemons = 1 // the caller, which shuts the VM down
	return true
}

func (r *roster) remove(t *Thread) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.census.AllocatedByEnded += t.Allocated()
	r.slots[t.slot], r.free = nil, append(r.free, t.slot)
}

// killAll unwinds the threads of a halted VM. One that is in a call outside unwinds when that returns,
// and touches nothing on the way.
func (r *roster) killAll() {
	r.mu.Lock()
	all := append([]*Thread(nil), r.slots...)
	r.killed = true
	r.mu.Unlock()
	for _, t := range all {
		if t != nil {
			t.Kill()
		}
	}
}
