package build

import (
	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// The limits of inlining. Sizes are in instructions of register code.
const (
	trivialSize = 6
	smallSize   = 20
	hotSize     = 150
	maxDepth    = 12
	// maxCodeSize is the machine code, in bytes, past which a compiled callee is left as it is.
	maxCodeSize = 2500
	// Past the soft limit on values only small callees are inlined, and past the hard one none.
	softGraphLimit = 2500
	hardGraphLimit = 8000
	// maxFrames keeps the interpreted frames of a deoptimisation within a stack's reserve.
	maxFrames = 16 << 10
	maxScopes = 100
)

func isForced(callee *rc.Body) bool {
	return callee.Method.Annotated("Ljdk/internal/vm/annotation/ForceInline;")
}

// inline builds a callee in place. Wherever control can still reach afterwards, it should be called.
func (b *builder) inline(j *join, callee *rc.Body, args []*ir.Value) {
	if !b.vm.HasShortcut(callee) {
		b.inlineUnless(b.objection(callee, isForced(callee)), j, callee, args)
		return
	}
	if !b.quick {
		b.inlineShortRun(j, callee, args)
	}
	b.inlineUnless("has a shortcut", j, callee, args)
}

func (b *builder) inlineUnless(objection string, j *join, callee *rc.Body, args []*ir.Value) {
	caller := b.scope
	if b.options.Explain != nil {
		b.options.Explain(caller.scopes(), callee, objection)
	}
	if objection != "" {
		return
	}
	s := b.newScope(callee, 0)
	s.caller, s.callerState, s.returns = caller, caller.stateOver(), j
	s.frames += caller.frames
	if s.depth = caller.depth; !isForced(callee) {
		s.depth++
	}
	copy(s.regs, args)
	b.parse(s)
	b.block = nil
}

func (s *scope) scopes() (count int) {
	for ; s != nil; s = s.caller {
		count++
	}
	return count
}

// objection is the reason not to inline a callee here, or empty.
func (b *builder) objection(callee *rc.Body, forced bool) string {
	m, caller := callee.Method, b.scope
	switch {
	case b.options.NoInline:
		return "inlining is off"
	case m.Flags.Has(classfile.Native | classfile.Abstract):
		return "no bytecode"
	case m.Annotated("Ljdk/internal/vm/annotation/DontInline;"):
		return "annotated"
	case !callee.Translated() && (!forced || b.vm.Translate(callee) != nil):
		return "never run"
	case b.NumValues() > hardGraphLimit || caller.frames+int(callee.FrameSize) > maxFrames || caller.scopes() >= maxScopes:
		return "the caller is too large"
	case forced:
		return ""
	}
	copies := 0
	for s := caller; s != nil; s = s.caller {
		if s.body == callee {
			copies++
		}
	}
	size, freq := len(callee.Code), b.block.Freq
	switch hot := freq >= 0.05 && freq >= b.hottest*0.002; {
	case copies > 1:
		return "recursive"
	case size <= trivialSize:
		return ""
	case b.quick:
		return "the quick tier"
	case caller.depth >= maxDepth:
		return "too deep"
	case m.Name == "<init>" && m.Class.IsSubclassOf(b.vm.Known.Throwable):
		return "makes an exception"
	case size <= smallSize && freq >= 0.005 && b.NumValues() < 2*softGraphLimit && b.options.CodeSize(callee) <= maxCodeSize:
		return ""
	case !hot:
		return "cold"
	case size > hotSize:
		return "too large"
	case b.options.CodeSize(callee) > maxCodeSize:
		return "already compiled to much code"
	case b.NumValues() > softGraphLimit:
		return "the caller is large"
	}
	return ""
}
