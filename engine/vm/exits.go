package vm

import (
	"errors"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// runCode enters generated code and does what it asks when it leaves.
// It returns the stub to go on at, or zero if the top frame is now an interpreted one.
func (t *Thread) runCode(stub mem.Addr) (mem.Addr, error) {
	vm, transfer := t.VM, &t.Transfer
	for {
		if err := t.enter(stub); err != nil {
			return 0, err
		}
		t.top = frame(transfer.SP)
		r := t.linkedNative()
		if r == nil {
			break
		}
		if err := t.callNativeForCode(r); err != nil {
			return 0, unlessMoving(err)
		}
		stub = vm.tiers.stubs.Return
	}
	switch transfer.Reason {
	case compiled.Returned:
		if t.AccessFaulted {
			return 0, t.takeAccessFault()
		}
		t.top.complete(transfer.Value)
		return 0, nil
	case compiled.Threw:
		return 0, t.ThrowObject(heap.Ref(transfer.Value))
	case compiled.Asked:
		registers := &mem.At[compiled.Saved](transfer.SP).Registers
		class := vm.Area.Class(heap.ClassID(registers[compiled.ClassRegister]))
		other := vm.Area.Class(classloader.Question(registers[compiled.QuestionRegister]).Class())
		registers[compiled.ResultRegister] = Bits(Belongs(class, other))
		return vm.tiers.stubs.Resume, nil
	case compiled.Exited:
		return t.serveExit()
	}

	t.push(vm.fromCode)
	r := vm.namedRoutine(classloader.MethodID(transfer.Value))
	var err error
	if transfer.Reason == compiled.Dispatched {
		if r, err = t.dispatch(t.ClassOf(heap.Ref(transfer.Args[0])), r.Method); err != nil {
			return 0, err
		}
	}
	f, err := t.pushCallee(&r.Body)
	if err != nil {
		return 0, err
	}
	for i := range len(r.Params) {
		*f.reg(rc.Reg(i)) = *t.argument(i)
	}
	if r.shortcut == nil {
		r.Spend(leavingCost)
	}
	t.stressDeoptimization()
	return t.begin(), nil
}

// linkedNative is the callee that generated code has left for, if that is a native that needs nothing but calling.
func (t *Thread) linkedNative() *Routine {
	if t.Transfer.Reason != compiled.Called || t.VM.tiers.DeoptimizeEvery != 0 {
		return nil
	}
	r := routineAt(t.base, classloader.MethodID(t.Transfer.Value))
	if r.native.Load() == nil || !r.Translated() || t.Tripped(mem.Addr(t.top)-r.FrameSize) {
		return nil
	}
	return r
}

// callNativeForCode saves a compiled caller's native the trips through the interpreter.
// It leaves the result for the Return stub, or after an error the native's frame on top.
func (t *Thread) callNativeForCode(r *Routine) (err error) {
	var result uint64
	f := t.pushForCode(r)
	if native := r.native.Load(); isSynchronizedNative(&r.Body) {
		result, err = t.applySynchronized(native, f)
	} else {
		result, err = t.apply(native, f)
	}
	t.returnToCode(result)
	return err
}

// unlessMoving drops the error of a native that must run on another thread. The interpreter asks it again.
func unlessMoving(err error) error {
	if errors.Is(err, errNeedsOSThread) {
		return nil
	}
	return err
}

const maxQuickRetries = 20

// serveExit meets the request of a site.
func (t *Thread) serveExit() (mem.Addr, error) {
	vm, sp := t.VM, t.Transfer.SP
	f, patched := vm.codeFrameAt(sp+savedSize, mem.At[compiled.Saved](sp))
	t.push(vm.fromExit)
	site, result := f.site, &f.saved.Registers[compiled.ResultRegister]
	b := site.Position.Body
	in := &b.Code[site.Position.Index]
	if site.Blame != 0 && !patched {
		b.Note(in).Mark(site.Blame)
		vm.retire(f.code, site.Blame.String())
	}
	switch site.Request {
	case compiled.Hot:
		if t.countHot(&f) {
			return 0, t.deoptimize(&f)
		}
	case compiled.Retry:
		// Quick code leaves for what was not resolved when it was made.
		if f.code.Tier == compiled.Quick && site.Tally() == maxQuickRetries {
			vm.retire(f.code, rc.SeenReached.String())
		}
		return 0, t.deoptimize(&f)
	case compiled.Calling, compiled.Finish:
		if f.saved.Threw() {
			return 0, t.deoptimizeAfter(&f, 0, t.ThrowObject(heap.Ref(*result)))
		}
		return 0, t.deoptimizeAfter(&f, *result, nil)
	}

	details := [...]uint32{uint32(t.Transfer.Args[0]), uint32(t.Transfer.Args[1])} // of a Fault
	t.stressDeoptimization()
	mark := t.Mark()
	value, err := t.serve(&f, b, in)
	t.Release(mark)
	switch {
	case f.code.Stopped() && err == nil && site.Request != compiled.Execute:
		return 0, t.deoptimize(&f)
	case f.code.Stopped() || err != nil && site.Request != compiled.Fault:
		return 0, t.deoptimizeAfter(&f, value, err)
	case err != nil:
		t.raise(err)
		// Making the exception may have raised another, which the code would take to the wrong handler.
		if f.code.Stopped() || t.ClassOf(t.pending) != site.Class {
			return 0, t.deoptimizeAfter(&f, 0, ErrThrown)
		}
		t.rememberFault(&f, details)
		value = uint64(t.TakePending())
	}
	*result, t.Transfer.SP = value, sp
	return vm.tiers.stubs.Resume, nil
}

func (t *Thread) serve(f *codeFrame, b *rc.Body, in *rc.Instr) (uint64, error) {
	switch site := f.site; {
	case site.Request == compiled.Poll || site.Request == compiled.Hot:
		t.Poll()
		return 0, t.takeAccessFault()
	case site.Request == compiled.Allocate && site.Class.IsArray():
		array, err := t.NewArray(site.Class, int32(f.saved.Registers[compiled.LengthRegister]))
		return uint64(array), err
	case site.Request == compiled.Allocate:
		object, err := t.New(site.Class)
		return uint64(object), err
	case in.Base.IsInvoke():
		return 0, fault{sort: nullFault}
	}
	// The instruction is resolved, so it reads its operands before it reaches a safepoint.
	t.scratch = append(t.scratch[:0], make([]uint64, b.FrameSize/8)...)
	operands := frame(mem.Of(&t.scratch[0]))
	for _, binding := range f.site.Bindings {
		if binding.Depth == 0 && binding.In != compiled.Virtual {
			*operands.reg(binding.Reg) = t.valueAt(f, binding.Location)
		}
	}
	return t.execute(b, in, operands)
}

func (t *Thread) stressDeoptimization() {
	every := t.VM.tiers.DeoptimizeEvery
	if t.exits++; every == 0 || t.exits%every != 0 {
		return
	}
	t.StopTheWorld("Deoptimize", func() {
		t.walk(func(frame, bool) bool { return true }, func(f codeFrame) bool {
			t.VM.stop(f.code, "stress")
			return true
		})
	})
}
