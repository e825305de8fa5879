package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// ResolveField is the field of an instruction. With a nil t it loads nothing.
func (vm *VM) ResolveField(t *Thread, b *rc.Body, in *rc.Instr) (*classloader.Field, error) {
	if field := in.Field(); field != nil {
		return field, nil
	}
	user := b.Method.Class
	field, err := user.ResolveField(t.orNone(), b.Note(in).Index)
	if err != nil {
		return nil, err
	}
	static, sort, initializer := in.Base == rc.GetStatic || in.Base == rc.PutStatic, "non-static", "<init>"
	if static {
		sort, initializer = "static", "<clinit>"
	}
	switch writesFinal := (in.Base == rc.PutField || in.Base == rc.PutStatic) && field.Flags.Has(classfile.Final); {
	case static != field.IsStatic():
		return nil, Throw("IncompatibleClassChangeError", "Expected %s field %s.%s", sort, field.Class, field.Name)
	case writesFinal && field.Class != user:
		return nil, Throw("IllegalAccessError", "Update to %s final field %s.%s attempted from a different class (%s) than the field's declaring class",
			sort, field.Class, field.Name, user)
	case writesFinal && b.Method.Name != initializer && user.File.Major >= classfile.Java9:
		return nil, Throw("IllegalAccessError", "Update to %s final field %s.%s attempted from a different method (%s) than the initializer method %s ",
			sort, field.Class, field.Name, b.Method.Name, initializer)
	}
	in.SetField(field)
	return field, nil
}

func (t *Thread) accessField(b *rc.Body, in *rc.Instr, f frame) (uint64, error) {
	field, err := t.VM.ResolveField(t, b, in)
	if err != nil {
		return 0, err
	}
	at, mode := locateField(field, f, in)
	offset := int32(field.Offset)
	if field.IsStatic() {
		if err := field.Class.Initialize(t); err != nil {
			return 0, err
		}
		offset += int32(at.Object) << heap.WordShift
	}
	if t.VM.bypassesMemory(in, field) {
		if op := quickAccess(in.Base, at.Kind, mode); op != rc.Slow {
			quicken(in, op, offset, 0)
		}
	}
	switch {
	case at.Object == heap.Null:
		return 0, fault{sort: nullFault}
	case in.Base == rc.GetField || in.Base == rc.GetStatic:
		return t.Memory.Load(at, mode), nil
	}
	t.Memory.Store(at, mode, *f.reg(in.C))
	return 0, nil
}

// bypassesMemory reports whether an instruction may go straight to the heap from now on. No model has anything to say of the JDK's constants.
func (vm *VM) bypassesMemory(in *rc.Instr, field *classloader.Field) bool {
	if vm.direct {
		return !field.IsStatic() || field.Class.IsInitialized()
	}
	return in.Base == rc.GetStatic && field.Class.Loader.IsBoot() && field.IsConstant()
}

// locateField is where and how an instruction accesses its field.
func locateField(field *classloader.Field, f frame, in *rc.Instr) (at jmm.Location, mode jmm.Mode) {
	at = jmm.Location{Object: field.Class.Mirror, Offset: field.Offset, Kind: field.Kind(), Origin: jmm.ByProgram}
	if !field.IsStatic() {
		if at.Object = f.ref(in.B); field.Flags.Has(classfile.Final) {
			at.Origin = jmm.OfFinalField
		}
	}
	if field.Flags.Has(classfile.Volatile) {
		mode = jmm.Volatile
	}
	return at, mode
}

// quickAccess is the quick form of a field instruction, or Slow if it is too rare to have one.
// A quick load acquires, so it serves a volatile field as well.
func quickAccess(base rc.Op, kind byte, mode jmm.Mode) rc.Op {
	const slow = rc.Slow
	var forms [7]rc.Op // for Z, B, C, S, the other 32-bit kinds, the 64-bit kinds, and L
	switch {
	case base == rc.GetField:
		forms = [...]rc.Op{rc.GetByte, rc.GetByte, rc.GetChar, rc.GetShort, rc.Get32, rc.Get64, rc.Get32}
	case base == rc.GetStatic:
		forms = [...]rc.Op{rc.GetStaticByte, rc.GetStaticByte, slow, slow, rc.GetStatic32, rc.GetStatic64, rc.GetStatic32}
	case base == rc.PutField && mode == jmm.Plain:
		forms = [...]rc.Op{rc.PutBoolean, rc.Put8, rc.Put16, rc.Put16, rc.Put32, rc.Put64, rc.PutRef}
	case base == rc.PutField:
		forms = [...]rc.Op{4: rc.PutVolatile32, rc.PutVolatile64, rc.PutVolatileRef}
	case mode == jmm.Plain:
		forms = [...]rc.Op{4: rc.PutStatic32, rc.PutStatic64, rc.PutStaticRef}
	}
	return forms[[...]int{'Z': 0, 'B': 1, 'C': 2, 'S': 3, 'I': 4, 'F': 4, 'J': 5, 'D': 5, 'L': 6}[kind]]
}
