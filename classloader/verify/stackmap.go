package verify

import (
	"slices"

	"actorjvm/classloader/classfile"
)

// The first frame types of the ranges in JVMS 4.7.4.
const (
	oneStackItem         = 64
	firstReserved        = 128
	oneStackItemExtended = 247
	sameExtended         = 251 // the types below it chop locals, and those above it append
	fullFrame            = 255
)

// declaredFrame is an entry of a StackMapTable. Entries share their locals where they can.
type declaredFrame struct {
	bci int
	frame
}

// readStackMap expands the method's StackMapTable, starting from the current frame.
func (v *verifier) readStackMap() {
	v.declared = v.declared[:0]
	table, _ := v.code.Attributes.Find("StackMapTable")
	if len(table) == 0 {
		return
	}
	r := classfile.NewReader(table)
	last := declaredFrame{-1, frame{locals: slices.Clone(v.frame.locals)}}
	for n := r.U2(); n > 0 && v.err == nil; n-- {
		if last = v.readFrame(&r, &last); r.Short() {
			break
		}
		if len(last.locals) > int(v.code.MaxLocals) || len(last.stack) > int(v.code.MaxStack) {
			v.malformed("StackMapTable format error: bad type array size")
		}
		if !v.marked(last.bci, instructionStart) {
			v.fail("StackMapTable error: bad offset")
		}
		v.spend(last.size())
		this := vtype{kind: uninitializedThis}
		last.thisUninitialized = slices.Contains(last.locals, this) || slices.Contains(last.stack, this)
		v.declared = append(v.declared, last)
	}
	if !r.Done() {
		v.malformed("StackMapTable format error: wrong attribute size")
	}
}

func (v *verifier) readFrame(r *classfile.Reader, previous *declaredFrame) declaredFrame {
	f := frame{locals: previous.locals}
	frameType := int(r.U1())
	delta := frameType % oneStackItem
	if frameType >= oneStackItemExtended {
		delta = int(r.U2())
	}
	switch {
	case frameType < oneStackItem || frameType == sameExtended:
	case frameType < firstReserved || frameType == oneStackItemExtended:
		f.stack = v.readTypes(r, nil, 1, upperHalf)
	case frameType < oneStackItemExtended:
		v.malformed("StackMapTable format error: reserved frame type")
	case frameType < sameExtended:
		f.locals = v.chop(f.locals, sameExtended-frameType)
	case frameType < fullFrame:
		f.locals = v.readTypes(r, f.locals, frameType-sameExtended, top)
	default:
		f.locals = v.readTypes(r, nil, int(r.U2()), top)
		f.stack = v.readTypes(r, nil, int(r.U2()), upperHalf)
	}
	return declaredFrame{previous.bci + 1 + delta, f}
}

func (v *verifier) chop(locals []vtype, count int) []vtype {
	for range count {
		n := len(locals) - 1
		if n < 0 {
			v.malformed("StackMapTable format error: bad chop")
			return nil
		}
		if n > 0 && locals[n-1].isWide() {
			n--
		}
		locals = locals[:n]
	}
	return locals
}

// readTypes gives a copy of prefix with count more types.
func (v *verifier) readTypes(r *classfile.Reader, prefix []vtype, count int, second kind) []vtype {
	list := append(v.operands[:0], prefix...)
	for ; count > 0 && !r.Short() && v.err == nil; count-- {
		list = appendSlots(list, v.readType(r), second)
	}
	v.operands = list
	v.reserve(len(list))
	return slices.Clone(list)
}

func (v *verifier) readType(r *classfile.Reader) vtype {
	t := vtype{kind: kind(r.U1())}
	switch {
	case t.kind == reference:
		class := r.U2()
		if v.pool.Tag(class) == classfile.TagClass {
			return v.classAt(class)
		}
		v.malformed("StackMapTable format error: bad class index")
	case t.kind == uninitialized:
		if t.id = uint32(r.U2()); !v.marked(int(t.id), newInstruction) {
			v.malformed("StackMapTable format error: bad offset for Uninitialized")
		}
	case t.kind > uninitialized:
		v.malformed("StackMapTable format error: bad verification type")
	}
	return t
}
