package verify

import (
	"math"
	"strings"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// mark holds facts about a bci.
type mark uint8

const (
	instructionStart mark = 1 << iota
	newInstruction
	tryStart
	blockStart // inference keeps a frame here
	pending    // and that frame has changed
)

func (v *verifier) marked(bci int, m mark) bool {
	return 0 <= bci && bci < len(v.marks) && v.marks[bci]&m != 0
}

// isBoundary reports whether a range of instructions can end at bci.
func (v *verifier) isBoundary(bci int) bool {
	return bci == len(v.code.Bytes) || v.marked(bci, instructionStart)
}

// checkStatic applies JVMS 4.9.1 to every instruction, reachable or not.
func (v *verifier) checkStatic() {
	code := v.code.Bytes
	v.marks = append(v.marks[:0], make([]mark, len(code))...)
	var branches []int
	for bci := 0; bci < len(code) && v.decode(bci); bci += v.in.Length {
		v.marks[bci] |= instructionStart
		v.checkOperands()
		if v.in.Op.HasTarget() {
			branches = append(branches, bci)
		}
	}
	for _, bci := range branches {
		if !v.decode(bci) {
			return
		}
		for target := range v.in.Targets(code, bci) {
			if !v.marked(target, instructionStart) {
				v.fail("Illegal target of jump or branch")
				return
			}
			v.marks[target] |= blockStart
		}
	}
	v.checkHandlerTable()
}

func (v *verifier) checkHandlerTable() {
	for _, h := range v.code.Handlers {
		v.bci = int(h.Target)
		if !v.marked(int(h.Start), instructionStart) || !v.isBoundary(int(h.End)) || !v.marked(v.bci, instructionStart) ||
			h.Target == 0 && v.file.Major < classfile.Java6 {
			v.malformed("Illegal exception table range %d to %d or handler %d", h.Start, h.End, h.Target)
			return
		}
		v.marks[h.Start] |= tryStart
		v.marks[h.Target] |= blockStart
		if caught := v.caught(h); !v.assignable(caught, v.throwable()) {
			v.fail("Catch type is not a subclass of Throwable in exception handler %d", h.Target)
			return
		}
	}
}

func (v *verifier) checkOperands() {
	switch in := &v.in; in.Op {
	case bytecode.Iload, bytecode.Fload, bytecode.Aload, bytecode.Istore, bytecode.Fstore, bytecode.Astore, bytecode.Iinc:
		v.checkLocal(in.Index)
	case bytecode.Lload, bytecode.Dload, bytecode.Lstore, bytecode.Dstore:
		v.checkLocal(in.Index + 1)
	case bytecode.Ret:
		v.checkLocal(in.Index)
		v.marks[v.bci] |= blockStart
	case bytecode.Jsr:
		v.marks[v.bci] |= blockStart
		if next := v.bci + in.Length; next < len(v.marks) {
			v.marks[next] |= blockStart
		}
	case bytecode.Ldc:
		v.checkConstant()
	case bytecode.Tableswitch, bytecode.Lookupswitch:
		v.checkSwitch()
	case bytecode.Getstatic, bytecode.Putstatic, bytecode.Getfield, bytecode.Putfield:
		v.checkTag(classfile.TagFieldref)
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface, bytecode.Invokedynamic:
		v.checkCall()
	case bytecode.New, bytecode.Anewarray, bytecode.Multianewarray, bytecode.Checkcast, bytecode.Instanceof:
		v.checkClassOperand()
	case bytecode.Newarray:
		if bytecode.ArrayDescriptor(in.Value) == "" {
			v.fail("Illegal primitive array type %d", in.Value)
		}
	default:
	}
}

func (v *verifier) checkLocal(index int) {
	if index >= int(v.code.MaxLocals) {
		v.fail("Illegal local variable number")
	}
}

func (v *verifier) checkTag(want classfile.Tag) {
	if v.pool.Tag(uint16(v.in.Index)) != want {
		v.failTag()
	}
}

func (v *verifier) failTag() {
	v.fail("Illegal type at constant pool entry %d in class %s", v.in.Index, v.file.Name)
}

func (v *verifier) checkConstant() {
	tag := v.pool.Tag(uint16(v.in.Index))
	if !tag.Loadable() || tag == classfile.TagClass && v.file.Major < classfile.Java5 ||
		v.constantType().isWide() != (v.in.Raw == bytecode.Ldc2W) {
		v.failTag()
	}
}

func (v *verifier) checkSwitch() {
	for _, b := range bytecode.Padding(v.code.Bytes, v.bci) {
		if b != 0 && v.file.Major < classfile.Java7 {
			v.fail("Nonzero padding byte in lookupswitch or tableswitch")
		}
	}
	previous := int64(math.MinInt64)
	for key := range bytecode.Cases(v.code.Bytes, v.bci) {
		if int64(key) <= previous {
			v.fail("Bad lookupswitch instruction")
			return
		}
		previous = int64(key)
	}
}

func (v *verifier) checkCall() {
	index := uint16(v.in.Index)
	_, name, descriptor := v.pool.MemberRef(index)
	switch op := v.in.Op; {
	case op == bytecode.Invokedynamic:
		v.checkTag(classfile.TagInvokeDynamic)
		_, name, _ = v.pool.Dynamic(index)
	case op == bytecode.Invokeinterface:
		v.checkTag(classfile.TagInterfaceMethodref)
		if v.spend(len(descriptor)) && int(v.in.Value) != 1+classfile.ParameterSlots(descriptor) {
			v.fail("Inconsistent args count operand in invokeinterface")
		}
	case op == bytecode.Invokevirtual || v.file.Major < classfile.Java8 || v.pool.Tag(index) != classfile.TagInterfaceMethodref:
		v.checkTag(classfile.TagMethodref)
	}
	if strings.HasPrefix(name, "<") && (name != "<init>" || v.in.Op != bytecode.Invokespecial) {
		v.fail("Illegal call to internal method")
	}
}

func (v *verifier) checkClassOperand() {
	v.checkTag(classfile.TagClass)
	switch op, dimensions := v.in.Op, classfile.Dimensions(v.pool.ClassName(uint16(v.in.Index))); {
	case op == bytecode.New && dimensions > 0:
		v.fail("Illegal new instruction")
	case op == bytecode.New:
		v.marks[v.bci] |= newInstruction
	case op == bytecode.Anewarray && dimensions >= classfile.MaxDimensions:
		v.fail("Array with too many dimensions")
	case op == bytecode.Multianewarray && (v.in.Value == 0 || int(v.in.Value) > dimensions):
		v.fail("Illegal dimension in multianewarray instruction")
	}
}
