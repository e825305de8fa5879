package verify

import (
	"fmt"
	"slices"

	"actorjvm/classloader/bytecode"
)

const fallsOffEnd = "Control flow falls through code end"

// typeCheck verifies a method in one pass against its declared frames (JVMS 4.10.1).
func (v *verifier) typeCheck() {
	for variable := range v.code.Variables() {
		if !v.marked(variable.Start, instructionStart) || !v.isBoundary(variable.End) {
			v.malformed("Illegal local variable table range %d to %d", variable.Start, variable.End)
		}
	}
	v.readStackMap()
	upcoming, reachable := v.declared, true
	for bci := 0; bci < len(v.code.Bytes) && v.decode(bci); bci += v.in.Length {
		if len(upcoming) > 0 && upcoming[0].bci == bci {
			if reachable && !v.conforms(&v.frame, &upcoming[0].frame) {
				v.failFrame("Instruction type does not match stack map", &v.frame, &upcoming[0].frame)
			}
			v.resume(&upcoming[0].frame)
			upcoming = upcoming[1:]
		} else if !reachable {
			v.fail("Expecting a stack map frame")
		}
		if v.in.Op == bytecode.Jsr || v.in.Op == bytecode.Ret {
			v.fail("%v", bytecode.ErrOpcode)
		}
		v.execute(v.checkEdge)
		reachable = v.in.Op.FallsThrough()
	}
	if reachable {
		v.fail(fallsOffEnd)
	}
}

func (v *verifier) checkEdge(f *frame, target int) {
	missing, inconsistent := "Expecting a stackmap frame at branch target %d", "Inconsistent stackmap frames at branch target %d"
	if f == &v.thrown {
		missing, inconsistent = "Expecting a stackmap frame at exception handler %d", "Stack map does not match the one at exception handler %d"
	}
	i, found := slices.BinarySearchFunc(v.declared, target, func(d declaredFrame, bci int) int { return d.bci - bci })
	switch {
	case v.err != nil:
	case !found:
		v.fail(missing, target)
	case !v.conforms(f, &v.declared[i].frame):
		v.failFrame(fmt.Sprintf(inconsistent, target), f, &v.declared[i].frame)
	}
}

func (v *verifier) conforms(f, declared *frame) bool {
	if !v.spend(declared.size()) || len(f.stack) != len(declared.stack) || f.thisUninitialized && !declared.thisUninitialized {
		return false
	}
	_, _, found := v.conflict(f, declared)
	return !found
}

// conflict finds the first slot whose type the declared frame does not admit.
func (v *verifier) conflict(f, declared *frame) (have, want vtype, found bool) {
	for i, want := range declared.locals {
		if have := f.local(i); have != want && !v.assignable(have, want) {
			return have, want, true
		}
	}
	for i := range min(len(f.stack), len(declared.stack)) {
		if !v.assignable(f.stack[i], declared.stack[i]) {
			return f.stack[i], declared.stack[i], true
		}
	}
	return have, want, false
}

func (v *verifier) failFrame(headline string, f, declared *frame) {
	if have, want, found := v.conflict(f, declared); found {
		v.mismatch(headline, have, want)
	} else {
		v.fail("%s", headline)
	}
}
