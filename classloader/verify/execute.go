package verify

import (
	"slices"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

const (
	badLocal = "Bad local variable type"
	movesTop = "A slot of type top cannot be moved"
)

// flowFunc carries a frame along an edge of the control-flow graph. It neither keeps nor changes the frame.
type flowFunc func(f *frame, target int)

// execute applies the current instruction to the frame, and hands that to every successor but the next instruction.
func (v *verifier) execute(flow flowFunc) {
	if v.localsChanged || v.marked(v.bci, tryStart) {
		v.flowToHandlers(flow, v.frame.thisUninitialized)
	}
	wasUninitialized := v.frame.thisUninitialized
	v.apply()
	if v.in.Op == bytecode.Invokespecial && v.localsChanged {
		// A constructor may throw when it is partly done, so a handler can take the object for neither state.
		v.flowToHandlers(flow, wasUninitialized)
	}
	if v.in.Op.HasTarget() {
		for target := range v.in.Targets(v.code.Bytes, v.bci) {
			flow(&v.frame, target)
		}
	}
}

func (v *verifier) flowToHandlers(flow flowFunc, thisUninitialized bool) {
	v.localsChanged = false
	v.spend(len(v.code.Handlers))
	for _, h := range v.code.Handlers {
		if v.bci < int(h.Start) || v.bci >= int(h.End) || v.err != nil {
			continue
		}
		if v.code.MaxStack == 0 {
			v.fail("Operand stack overflow")
		}
		v.thrown = frame{v.frame.locals, append(v.thrown.stack[:0], v.caught(h)), thisUninitialized, v.frame.subroutines}
		flow(&v.thrown, int(h.Target))
	}
}

func (v *verifier) throwable() vtype { return v.classType("java/lang/Throwable") }

func (v *verifier) caught(h classfile.Handler) vtype {
	if h.CatchType == 0 {
		return v.throwable()
	}
	return v.classAt(h.CatchType)
}

func (v *verifier) apply() {
	switch in := &v.in; in.Op {
	case bytecode.AconstNull:
		v.push(vtype{kind: null})
	case bytecode.Ldc:
		v.push(v.constantType())
	case bytecode.Iload, bytecode.Lload, bytecode.Fload, bytecode.Dload:
		_, pushes, _ := in.Op.Signature()
		v.push(v.primitiveLocal(pushes[0]))
	case bytecode.Iinc:
		v.primitiveLocal('I')
	case bytecode.Aload:
		t := v.frame.local(in.Index)
		if !t.isInitialized() && !t.isUninitialized() {
			v.mismatch(badLocal, t, object())
		}
		v.push(t)
	case bytecode.Istore, bytecode.Lstore, bytecode.Fstore, bytecode.Dstore:
		pops, _, _ := in.Op.Signature()
		v.store(in.Index, v.pop(letterType(pops[0])))
	case bytecode.Astore:
		if n := len(v.frame.stack); n > 0 && v.frame.stack[n-1].kind == returnAddress {
			v.store(in.Index, v.popAny())
		} else {
			v.store(in.Index, v.popReference())
		}
	case bytecode.Iaload, bytecode.Laload, bytecode.Faload, bytecode.Daload, bytecode.Aaload, bytecode.Baload, bytecode.Caload, bytecode.Saload:
		v.pop(letterType('I'))
		v.push(v.popArray(arrayLetters[in.Op-bytecode.Iaload]))
	case bytecode.Iastore, bytecode.Lastore, bytecode.Fastore, bytecode.Dastore, bytecode.Aastore, bytecode.Bastore, bytecode.Castore, bytecode.Sastore:
		letter := arrayLetters[in.Op-bytecode.Iastore]
		v.pop(letterType(letter))
		v.pop(letterType('I'))
		v.popArray(letter)
	case bytecode.Arraylength:
		if t := v.popAny(); t.kind != null && !t.isArray() {
			v.fail(badOperand + " in arraylength")
		}
		v.push(letterType('I'))
	case bytecode.Pop, bytecode.Pop2, bytecode.Dup, bytecode.DupX1, bytecode.DupX2, bytecode.Dup2, bytecode.Dup2X1, bytecode.Dup2X2, bytecode.Swap:
		v.shuffle()
	case bytecode.IfAcmpeq, bytecode.IfAcmpne:
		v.popReference()
		v.popReference()
	case bytecode.Ifnull, bytecode.Ifnonnull, bytecode.Monitorenter, bytecode.Monitorexit:
		v.popReference()
	case bytecode.Ireturn, bytecode.Lreturn, bytecode.Freturn, bytecode.Dreturn, bytecode.Areturn:
		v.returnValue()
	case bytecode.Return:
		if v.result != "V" {
			v.fail("Method expects a return value")
		} else if v.frame.thisUninitialized && v.method.Name == "<init>" {
			v.fail("Constructor must call super() or this() before return")
		}
	case bytecode.Athrow:
		v.pop(v.throwable())
	case bytecode.Getstatic, bytecode.Putstatic, bytecode.Getfield, bytecode.Putfield:
		v.accessField()
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface, bytecode.Invokedynamic:
		v.invoke()
	case bytecode.New:
		v.allocate()
	case bytecode.Newarray:
		v.pop(letterType('I'))
		v.push(v.fieldType(bytecode.ArrayDescriptor(in.Value)))
	case bytecode.Anewarray:
		v.pop(letterType('I'))
		array := v.classAt(uint16(in.Index))
		array.dimensions++
		v.push(array)
	case bytecode.Multianewarray:
		for range in.Value {
			v.pop(letterType('I'))
		}
		v.push(v.classAt(uint16(in.Index)))
	case bytecode.Checkcast:
		v.pop(object())
		v.push(v.classAt(uint16(in.Index)))
	case bytecode.Jsr:
		v.enterSubroutine()
	default:
		pops, pushes, _ := in.Op.Signature()
		for i := len(pops) - 1; i >= 0; i-- {
			v.pop(letterType(pops[i]))
		}
		if pushes != "" {
			v.push(letterType(pushes[0]))
		}
	}
}

func (v *verifier) constantType() vtype {
	switch index := uint16(v.in.Index); v.pool.Tag(index) {
	case classfile.TagInteger:
		return letterType('I')
	case classfile.TagFloat:
		return letterType('F')
	case classfile.TagLong:
		return letterType('J')
	case classfile.TagDouble:
		return letterType('D')
	case classfile.TagString:
		return v.classType("java/lang/String")
	case classfile.TagClass:
		return v.classType("java/lang/Class")
	case classfile.TagMethodHandle:
		return v.classType("java/lang/invoke/MethodHandle")
	case classfile.TagMethodType:
		return v.classType("java/lang/invoke/MethodType")
	default:
		_, _, descriptor := v.pool.Dynamic(index)
		return v.fieldType(descriptor)
	}
}

func (v *verifier) primitiveLocal(letter byte) vtype {
	wanted := letterType(letter)
	if t := v.frame.local(v.in.Index); t != wanted {
		v.mismatch(badLocal, t, wanted)
	}
	return wanted
}

// arrayLetters holds the element types of the array loads, and of the stores, in opcode order.
const arrayLetters = "IJFDLBCS"

// popArray gives the type of the array's elements on the stack.
func (v *verifier) popArray(letter byte) vtype {
	wanted := objectArray(1)
	if letter != 'L' {
		wanted = primitiveArray(letter)
	}
	array := v.popAny()
	switch {
	case !v.assignable(array, wanted) && (letter != 'B' || array != primitiveArray('Z')):
		v.mismatch(badOperand+" in "+v.in.Op.String(), array, wanted)
	case letter == 'L' && array.kind == null:
		return array
	case letter == 'L':
		return array.component()
	}
	return letterType(letter)
}

func (v *verifier) shuffle() {
	n, left := v.in.Op.Shuffle()
	var slots [4]vtype
	copy(slots[:], v.take(n))
	// The slots move as two groups, which start at the deepest one and at the first one left. Neither may split a value.
	if slots[0].kind == upperHalf || left != "" && slots[left[0]-'0'].kind == upperHalf {
		v.fail(badOperand)
	}
	if slices.Contains(slots[:n], vtype{}) {
		v.refuse(classfile.VerifyError, badOperand, movesTop)
	}
	for _, digit := range left {
		v.frame.stack = append(v.frame.stack, slots[digit-'0'])
	}
	v.checkDepth()
}

func (v *verifier) returnValue() {
	pops, _, _ := v.in.Op.Signature()
	t := v.pop(letterType(pops[0]))
	if v.result == "V" {
		v.fail("Method does not expect a return value")
	} else if wanted := v.fieldType(v.result); !v.assignable(t, wanted) {
		v.mismatch("Bad return type", t, wanted)
	}
}
