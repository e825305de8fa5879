package verify

const badOperand = "Bad type on operand stack"

// frame holds the types at one point of a method. Locals past the end of the slice are top.
type frame struct {
	locals, stack     []vtype
	thisUninitialized bool
	subroutines       []subroutine // only in inference
}

func (f *frame) local(i int) vtype {
	if i >= len(f.locals) {
		return vtype{}
	}
	return f.locals[i]
}

// size measures the work of copying or comparing the frame.
func (f *frame) size() int {
	n := 1 + len(f.locals) + len(f.stack)
	for _, s := range f.subroutines {
		n += 4 + len(s.written)
	}
	return n
}

func (f *frame) copyFrom(source *frame) {
	f.locals = append(f.locals[:0], source.locals...)
	f.stack = append(f.stack[:0], source.stack...)
	f.thisUninitialized = source.thisUninitialized
	f.subroutines = cloneSubroutines(source.subroutines)
}

// resume continues from a stored frame.
func (v *verifier) resume(f *frame) {
	v.spend(f.size())
	v.frame.copyFrom(f)
	v.localsChanged = true
}

func (v *verifier) setLocal(i int, t vtype) {
	f := &v.frame
	if missing := i + 1 - len(f.locals); missing > 0 {
		v.spend(missing)
		f.locals = append(f.locals, make([]vtype, missing)...)
	}
	f.locals[i] = t
	v.localsChanged = true
	v.spend(len(f.subroutines))
	for _, s := range f.subroutines {
		s.written.add(i)
	}
}

func (v *verifier) store(i int, t vtype) {
	if i > 0 && v.frame.local(i-1).isWide() {
		v.setLocal(i-1, vtype{})
	}
	v.setLocal(i, t)
	if t.isWide() {
		v.setLocal(i+1, vtype{})
	}
}

// replace changes every copy of a type.
func (v *verifier) replace(old, replacement vtype) {
	v.spend(v.frame.size())
	for i, t := range v.frame.locals {
		if t == old {
			v.setLocal(i, replacement)
		}
	}
	for i, t := range v.frame.stack {
		if t == old {
			v.frame.stack[i] = replacement
		}
	}
}

// appendSlots adds a type to a list, followed by second if it takes two slots.
func appendSlots(list []vtype, t vtype, second kind) []vtype {
	if t.isWide() {
		return append(list, t, vtype{kind: second})
	}
	return append(list, t)
}

func (v *verifier) push(t vtype) {
	v.frame.stack = appendSlots(v.frame.stack, t, upperHalf)
	v.checkDepth()
}

func (v *verifier) checkDepth() {
	if len(v.frame.stack) > int(v.code.MaxStack) {
		v.fail("Operand stack overflow")
	}
}

// take removes n slots. The result is valid until the next push, and is nil after an underflow.
func (v *verifier) take(n int) []vtype {
	kept := len(v.frame.stack) - n
	if kept < 0 {
		v.fail("Operand stack underflow")
		return nil
	}
	taken := v.frame.stack[kept:]
	v.frame.stack = v.frame.stack[:kept]
	return taken
}

// popAny removes one value, of either size.
func (v *verifier) popAny() vtype {
	slot := v.take(1)
	switch {
	case slot == nil:
		return vtype{}
	case slot[0].kind == upperHalf:
		return v.popAny()
	}
	return slot[0]
}

func (v *verifier) pop(wanted vtype) vtype {
	t := v.popAny()
	if !v.assignable(t, wanted) {
		v.mismatch(badOperand, t, wanted)
	}
	return t
}

// popReference also accepts an object that is not yet initialized.
func (v *verifier) popReference() vtype {
	t := v.popAny()
	if !t.isInitialized() && !t.isUninitialized() {
		v.mismatch(badOperand, t, object())
	}
	return t
}
