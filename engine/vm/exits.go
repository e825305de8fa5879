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
	compiled.Enter(&t.Context, t.base, stub)
	t.top = frame(transfer.SP)
	switch transfer.Reason {
	case compiled.Returned:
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
		if r, err = vm.Select(t.ClassOf(heap.Ref(transfer.Args[0])), r.Method); err != nil {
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
	r.Spend(leavingCost)
	t.stressDeoptimization()
	if r.Source == nil && len(r.Code) == plainNativeSize {
		return t.callNativeForCode(f)
	}
	return t.begin(), nil
}

// plainNativeSize is the instructions of a native method that is not synchronized.
const plainNativeSize = 2

// callNativeForCode saves a compiled caller's native the two trips through the interpreter.
func (t *Thread) callNativeForCode(f frame) (mem.Addr, error) {
	if err := t.callNative(f); errors.Is(err, errNeedsOSThread) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	result := *f.reg(f.instr().B)
	t.pop()
	return t.leaveToCode(t.VM.tiers.stubs.Return, result), nil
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
		if f.code.Stopped() {
			return 0, t.deoptimizeAfter(&f, 0, ErrThrown)
		}
		value = uint64(t.TakePending())
	}
	*result, t.Transfer.SP = value, sp
	return vm.tiers.stubs.Resume, nil
}

func (t *Thread) serve(f *codeFrame, b *rc.Body, in *rc.Instr) (uint64, error) {
	switch site := f.site; {
	case site.Request == compiled.Poll || site.Request == compiled.Hot:
		t.Poll()
		return 0, nil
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
