package vm

import (
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap/mem"
)

// Gate runs a thread's generated code as part of a call into C, so that the code can call C without coming back to Go.
// It brackets each such call with BeginForeign and TryEndForeign, which need nothing of Go's runtime.
type Gate interface {
	// Enter is compiled.Enter. It returns false if it has had to come back in the middle of a call.
	Enter(stub mem.Addr) bool
	// Finish does the rest of that call. The thread may be safe until then, and its stack is out of bounds.
	Finish() (result uint64, err error)
}

// UseGate sets the way into generated code for when the thread is on its own operating-system thread.
func (t *Thread) UseGate(g Gate) { t.gate = g }

// enter runs generated code until it leaves. After an error, the frame of the native that threw is on top.
func (t *Thread) enter(stub mem.Addr) error {
	if t.gate == nil || !t.IsOnOSThread() {
		compiled.Enter(&t.Context, t.base, stub)
		return nil
	}
	for ; !t.gate.Enter(stub); stub = t.VM.tiers.stubs.Return {
		result, err := t.gate.Finish()
		if err == nil && isSynchronizedNative(t.top.body()) {
			err = t.exitNativeMonitor(t.top)
		}
		if err != nil {
			return err
		}
		t.returnToCode(result)
	}
	return nil
}

// RouteToC has generated code call entry for a native method, and sets its Function.
func (vm *VM) RouteToC(r *Routine, entry, function mem.Addr) {
	r.function.Store(uintptr(function))
	compiled.SetEntry(vm.Heap.Base, r.Method.ID, entry)
}

// Function is zero unless the routine is routed to C now.
func (r *Routine) Function() mem.Addr { return mem.Addr(r.function.Load()) }

// BeginForeign pushes the callee's frame and enters its monitor, or does nothing if either takes more than a moment.
func (t *Thread) BeginForeign(r *Routine) (args []uint64, begun bool) {
	if !r.Translated() || t.Tripped(t.Transfer.SP-r.FrameSize) {
		return nil, false
	}
	f := t.pushForCode(r)
	if isSynchronizedNative(&r.Body) {
		if !t.TryLock(noteNativeMonitor(f)) {
			return nil, false
		}
		f.setInstr(f.instr().Next())
	}
	return mem.Slice[uint64](mem.Of(f.reg(0)), len(r.Params)), true
}

// TryEndForeign exits the callee's monitor, unless that takes more than a moment.
func (t *Thread) TryEndForeign(r *Routine) bool {
	return !isSynchronizedNative(&r.Body) || t.TryUnlock(nativeMonitor(t.top))
}

// pushForCode pushes the frame of a native that generated code has called, over one that stands for the caller.
func (t *Thread) pushForCode(r *Routine) frame {
	caller := frame(t.Transfer.SP - t.VM.fromCode.FrameSize)
	f := caller - frame(r.FrameSize)
	caller.start(t.VM.fromCode)
	f.start(&r.Body)
	for i := range len(r.Params) {
		*f.reg(rc.Reg(i)) = *t.argument(i)
	}
	t.top = f
	return f
}

// returnToCode tells the Return stub the result of the native on top, and where its caller is.
func (t *Thread) returnToCode(result uint64) {
	t.Transfer.SP, t.Transfer.Value = mem.Addr(t.top.caller())+t.VM.fromCode.FrameSize, result
}
