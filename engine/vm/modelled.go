package vm

import (
	"iter"

	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
	"actorjvm/threads"

	rc "actorjvm/engine/regcode"
)

// MainMemory is the VM's main-memory actor.
func (vm *VM) MainMemory() *jmm.MainMemory { return vm.mainMemory }

// Ordering implements threads.Program.
func (t *Thread) Ordering() threads.Ordering {
	ordering, _ := t.Memory.(threads.Ordering)
	return ordering
}

// substitute gives a method of the library its intrinsic, if Config has one for it.
func (vm *VM) substitute(b *rc.Body) {
	class := b.Method.Class
	if vm.config.Intrinsics == nil || !class.Loader.IsBoot() {
		return
	}
	if intrinsic := fitting(vm.config.Intrinsics(class.Name), b); intrinsic != nil {
		b.Intrinsic = true
		vm.Routine(b.Method).native.Store(new(intrinsic.SurvivingTruncation()))
	}
}

// Nesting counts the calls from Go that are under way.
func (t *Thread) Nesting() int { return t.nesting }

// AtMonitorInstruction reports whether the thread locks or unlocks because its bytecode says so.
func (t *Thread) AtMonitorInstruction() bool {
	if mem.Addr(t.top) == t.Stack.Top {
		return false
	}
	op := t.top.instr().Base
	return op == rc.MonitorEnter || op == rc.MonitorExit
}

// Position is how deep a thread is in its calls.
type Position struct {
	top     frame
	nesting int
	mark    Mark
}

// Position notes where the thread is.
func (t *Thread) Position() Position { return Position{t.top, t.nesting, t.Mark()} }

// Rewind drops all that a supervised thread has begun since, without running any handler.
func (t *Thread) Rewind(p Position) {
	t.top, t.nesting, t.pending = p.top, p.nesting, heap.Null
	t.Release(p.mark)
	t.ForgetLocks()
}

// Mix folds a word into a hash.
func Mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	return hash ^ hash>>29
}

// StackHash sums up the thread's locks, and the places and live registers of its interpreted frames.
func (t *Thread) StackHash() uint64 {
	return t.hashStack(0, func(_ *rc.Body, _ int, _ rc.Reg, value uint64) uint64 { return value })
}

// hashStack leaves out some of the newest frames, and takes a view of each register.
func (t *Thread) hashStack(depth int, view func(b *rc.Body, index int, r rc.Reg, value uint64) uint64) (hash uint64) {
	t.walk(func(f frame, calling bool) bool {
		if depth--; depth >= 0 {
			return true
		}
		b := f.body()
		index := b.IndexOf(f.instr())
		live := b.Flow().LiveBefore(index)
		if calling {
			live = b.Flow().LiveOver(index)
		}
		hash = Mix(hash, uint64(mem.Of(f.instr())))
		for r := range live.All() {
			hash = Mix(hash, view(b, index, r, *f.reg(r)))
		}
		return true
	}, nil)
	for _, lock := range t.Held() {
		hash = Mix(hash, uint64(lock))
	}
	return hash
}

// Impersonate makes another java.lang.Thread the thread's own.
func (t *Thread) Impersonate(object heap.Ref) {
	t.Self = object
	t.fields.Set(t.ThreadFields(object))
}

// ShowLife sets what a java.lang.Thread shows of the thread that impersonates it, which is nil once that has ended.
func (t *Thread) ShowLife(object heap.Ref, player *Thread, state threads.State) {
	fields, slot := t.ThreadFields(object), 0
	if player != nil {
		slot = player.slot + 1
	}
	SetVolatile(t, fields, t.OffsetOf(fields, "threadStatus"), int32(state))
	SetVolatile(t, object, t.VM.Known.ThreadSlot, int64(slot))
}

// Routines lists the methods of a thread that only interprets, newest first.
func (t *Thread) Routines() iter.Seq[*Routine] {
	return func(yield func(*Routine) bool) {
		t.walk(func(f frame, _ bool) bool {
			return yield(routineAt(t.base, f.body().Method.ID))
		}, nil)
	}
}
