package vm

import (
	"actorjvm/classloader"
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
func (r *Routine) Bind(native *Native) { r.native.Store(native) }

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

// applySynchronized does what the code of a synchronized native does: it notes the monitor, enters it, calls and exits.
// The frame is at the instruction that matches each step, so that collections and handlers find what they expect.
func (t *Thread) applySynchronized(native *Native, f frame) (uint64, error) {
	enter, monitor := f.instr().Next(), f.ref(0)
	if m := f.body().Method; m.IsStatic() {
		monitor = m.Class.Mirror
	}
	*f.reg(enter.B) = uint64(monitor)
	f.setInstr(enter)
	t.Lock(monitor)
	f.setInstr(enter.Next())
	result, err := t.apply(native, f)
	if err == nil && !t.Unlock(f.ref(enter.B)) {
		f.setInstr(enter.Next().Next())
		return 0, NotOwner()
	}
	return result, err
}
