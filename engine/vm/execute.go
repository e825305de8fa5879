package vm

import (
	"math"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// execute is the general form of every instruction that is no jump or call: it resolves, throws,
// goes through the thread's memory, and quickens the instruction if it can. It reads its operands from f
// only after resolving, which may move them. Compiled code's slow paths come here as well.
func (t *Thread) execute(b *rc.Body, in *rc.Instr, f frame) (uint64, error) {
	switch in.Base {
	case rc.IDiv, rc.IRem, rc.LDiv, rc.LRem:
		return 0, fault{sort: divisionFault}
	case rc.FRem:
		return uint64(math.Float32bits(float32(math.Mod(float64(f.float(in.B)), float64(f.float(in.C)))))), nil
	case rc.DRem:
		return math.Float64bits(math.Mod(f.double(in.B), f.double(in.C))), nil
	case rc.LoadConstant:
		return t.loadConstant(b, in)
	case rc.GetField, rc.PutField, rc.GetStatic, rc.PutStatic:
		return t.accessField(b, in, f)
	case rc.CheckCast, rc.InstanceOf:
		return t.testType(b, in, f)
	case rc.New, rc.NewArray, rc.NewMultiArray:
		class, err := t.VM.ResolveOperand(t, b, in)
		if err != nil {
			return 0, err
		}
		object, err := t.instantiate(in, f, class)
		return uint64(object), err
	}

	object := f.ref(in.B)
	if object == heap.Null {
		return 0, fault{sort: nullFault}
	}
	switch in.Base {
	case rc.Throw:
		return 0, t.ThrowObject(object)
	case rc.ArrayLength:
		return uint64(t.base.Length(object)), nil
	case rc.MonitorEnter:
		t.Lock(object)
		return 0, nil
	case rc.MonitorExit:
		if !t.Unlock(object) {
			return 0, NotOwner()
		}
		return 0, nil
	case rc.Freeze:
		t.Memory.(jmm.Modelled).Freeze(object)
		return 0, nil
	case rc.RegisterFinalizer:
		return 0, t.RegisterFinalizer(object)
	}
	return t.accessElement(in, f, object)
}

// ResolveOperand is the class that an instruction makes or tests. With a nil t it loads nothing.
func (vm *VM) ResolveOperand(t *Thread, b *rc.Body, in *rc.Instr) (class *classloader.Class, err error) {
	switch {
	case in.Current() != rc.Slow:
		return vm.Area.Class(heap.ClassID(in.X)), nil
	case in.Base == rc.NewArray && in.C != 0:
		class = vm.Area.Primitive(byte(in.C))
	default:
		class, err = b.Method.Class.ResolveClass(t.orNone(), b.Note(in).Index)
	}
	switch {
	case err != nil || in.Base != rc.NewArray:
		return class, err
	case t == nil && class.LoadedArray() == nil:
		return nil, classloader.ErrNotLoaded
	}
	return class.ArrayOf(t.orNone())
}

//go:norace
func quicken(in *rc.Instr, op rc.Op, x, y int32) {
	if in.Current() == rc.Slow {
		in.X, in.Y = x, y
		in.Quicken(op)
	}
}

func (t *Thread) instantiate(in *rc.Instr, f frame, class *classloader.Class) (heap.Ref, error) {
	switch in.Base {
	case rc.NewArray:
		quicken(in, rc.NewArrayQuick, int32(class.ID), int32(class.Layout.ElementShift))
		return t.NewArray(class, f.int(in.B))
	case rc.NewMultiArray:
		lengths := make([]int32, len(in.Site.Args))
		for i, arg := range in.Site.Args {
			lengths[i] = f.int(arg)
		}
		return t.NewMultiArray(class, lengths)
	}
	if class.Flags.Has(classfile.Abstract | classfile.Interface) {
		return heap.Null, Throw("InstantiationError", "%s", class)
	}
	if class == t.VM.Area.ClassClass {
		return heap.Null, Throw("IllegalAccessError", "%s", class)
	}
	if err := class.Initialize(t); err != nil {
		return heap.Null, err
	}
	if class.IsInitialized() {
		quicken(in, rc.NewQuick, int32(class.ID), int32(class.Layout.Size))
	}
	return t.New(class)
}

// testType loads no class for the sake of null: programs rely on that for classes that are optional.
//
//go:norace
func (t *Thread) testType(b *rc.Body, in *rc.Instr, f frame) (uint64, error) {
	loading := t
	if f.ref(in.B) == heap.Null {
		loading = nil
		in.Counts[0]++
	}
	class, err := t.VM.ResolveOperand(loading, b, in)
	switch {
	case err != nil && loading == nil:
		return 0, nil
	case err != nil:
		return 0, err
	}
	object := f.ref(in.B)
	fits := object != heap.Null && Belongs(t.ClassOf(object), class)
	if in.Base == rc.InstanceOf {
		quicken(in, rc.InstanceOfQuick, int32(class.ID), 0)
		return Bits(fits), nil
	}
	quicken(in, rc.CheckCastQuick, int32(class.ID), 0)
	if fits || object == heap.Null {
		return 0, nil
	}
	return 0, fault{castFault, int32(t.base.ClassOf(object)), int32(class.ID)}
}

func (t *Thread) accessElement(in *rc.Instr, f frame, array heap.Ref) (uint64, error) {
	index, length := f.int(in.C), t.base.Length(array)
	if uint32(index) >= uint32(length) {
		return 0, fault{indexFault, index, length}
	}
	at := t.Element(array, index)
	at.Origin = jmm.ByProgram
	if in.Base < rc.Store8 {
		return t.Memory.Load(at, jmm.Plain), nil
	}
	if value := f.ref(in.A); in.Base == rc.StoreRef && value != heap.Null && !Belongs(t.ClassOf(value), t.ClassOf(array).Element) {
		return 0, Throw("ArrayStoreException", "%s", t.ClassOf(value))
	}
	t.Memory.Store(at, jmm.Plain, *f.reg(in.A))
	return 0, nil
}
