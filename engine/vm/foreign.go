package vm

import (
	"actorjvm/classloader"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// errNeedsOSThread is how a native method in C tells run to move. Its instruction is then run again.
const errNeedsOSThread = signal("a call into C")

// ForeignLinker finds a native method in the libraries that have been loaded, or returns nil.
type ForeignLinker func(*Thread, *classloader.Method) (*Native, error)

// SetForeignLinker is called when the first native library is loaded.
func (vm *VM) SetForeignLinker(link ForeignLinker) { vm.foreignLinker.Store(&link) }

// Foreign declares a native that calls C, and so runs on its thread's own operating-system thread.
func Foreign(call func(t *Thread, args []uint64) (uint64, error)) *Native {
	return &Native{call: func(t *Thread, f frame) (uint64, error) {
		if !t.IsOnOSThread() {
			return 0, errNeedsOSThread
		}
		return call(t, mem.Slice[uint64](mem.Of(f.reg(0)), len(f.body().Params)))
	}}
}

// Bind sets what a native method does. With nil it is looked up again.
func (r *Routine) Bind(native *Native) {
	if r.native.Store(native); native == nil {
		r.function.Store(0)
	}
}

// Warn writes a line to the VM's standard error.
func (vm *VM) Warn(line string) { vm.config.Log.Warn(line) }

func (t *Thread) linkNative(r *Routine) (native *Native, err error) {
	native = t.VM.findNative(r)
	if link := t.VM.foreignLinker.Load(); native == nil && link != nil {
		mark := t.Mark()
		native, err = (*link)(t, r.Method)
		t.Release(mark)
	}
	if native == nil && err == nil {
		err = Throw("UnsatisfiedLinkError", "'%s'", r.Method.Declaration())
	}
	return native, err
}

// runOnOSThread does the rest of a run there, so that further calls into C cost no switch.
func (t *Thread) runOnOSThread() (result uint64, err error) {
	t.OnOSThread(func() { result, err = t.runFrom(0) })
	return result, err
}

// The code of a synchronized native notes the monitor, enters it, calls and exits. Whoever takes those steps in the
// interpreter's place keeps the frame at the matching instruction, so that collections and handlers find what they expect.

func isSynchronizedNative(b *rc.Body) bool { return b.Start.Base != rc.Native }

// noteNativeMonitor takes the first step.
func noteNativeMonitor(f frame) heap.Ref {
	enter, monitor := f.instr().Next(), f.ref(0)
	if m := f.body().Method; m.IsStatic() {
		monitor = m.Class.Mirror
	}
	*f.reg(enter.B) = uint64(monitor)
	f.setInstr(enter)
	return monitor
}

func nativeMonitor(f frame) heap.Ref { return f.ref(f.body().Start.Next().B) }

func (t *Thread) exitNativeMonitor(f frame) error {
	if t.Unlock(nativeMonitor(f)) {
		return nil
	}
	f.setInstr(f.instr().Next())
	return NotOwner()
}

func (t *Thread) applySynchronized(native *Native, f frame) (uint64, error) {
	t.Lock(noteNativeMonitor(f))
	f.setInstr(f.instr().Next())
	result, err := t.apply(native, f)
	if err == nil {
		err = t.exitNativeMonitor(f)
	}
	return result, err
}
