package regcode

import (
	"strings"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
)

// JVMS 6.5 has ireturn narrow its value to a boolean, byte, char or short. Compilers have done that already,
// and a needless mask would hide a condition from the optimiser. So the evident cases are left alone.

// narrowResult narrows the value that the current ireturn is about to take.
func (t *translator) narrowResult() {
	if !strings.Contains("ZBCS", string(t.Result)) || t.Method.Class.Loader.Privileged {
		return
	}
	if t.mayBeWide == nil {
		t.mayBeWide = t.findWideTops()
	}
	switch {
	case !t.mayBeWide[t.bci]:
	case t.Result == 'Z':
		t.pushConstant('I', 1)
		t.binary(IAnd, 'I')
	default:
		t.produce(Instr{Base: I2B + Op(strings.IndexByte("BCS", t.Result)), B: t.pop1()}, 'I')
	}
}

// findWideTops marks each bci that may be reached with a value on top that does not fit the method's result.
func (t *translator) findWideTops() []bool {
	code := t.Source.Bytes
	defer t.decode(t.bci)
	wide := make([]bool, len(code)+1)
	for bci := 0; bci < len(code); {
		in := t.decode(bci)
		for target := range in.Targets(code, bci) {
			wide[target] = wide[target] || in.Op != bytecode.Goto || wide[bci] || t.leaders[bci]
		}
		if bci += in.Length; in.Op.FallsThrough() || in.Op == bytecode.Jsr {
			wide[bci] = wide[bci] || !t.fitsResult(in)
		}
	}
	return wide
}

func (t *translator) fitsResult(in *bytecode.Instruction) bool {
	switch in.Op {
	case bytecode.Sipush:
		return in.Value == 0 || in.Value == 1
	case bytecode.Instanceof:
		return true
	case bytecode.Getfield, bytecode.Getstatic:
		return t.memberType(uint16(in.Index))[0] == t.Result
	case bytecode.Invokevirtual, bytecode.Invokespecial, bytecode.Invokestatic, bytecode.Invokeinterface:
		_, result := classfile.Shape(t.memberType(uint16(in.Index)))
		return result == t.Result
	}
	return false
}
