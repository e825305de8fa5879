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
