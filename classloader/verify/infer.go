package verify

import (
	"actorjvm/classloader/bytecode"
)

// inference verifies a method without declared frames (JVMS 4.10.2). It keeps a frame for each block's start,
// and runs a block again whenever that frame has become more general.
type inference struct {
	*verifier
	frames  map[int]*frame
	cursor  int           // no block before it is pending
	callers map[int][]int // the jsr instructions reached so far, by subroutine
	exits   map[int]int   // each subroutine's ret instruction
}

func (v *verifier) infer() {
	v.inferring = true
	n := &inference{verifier: v, frames: map[int]*frame{}, callers: map[int][]int{}, exits: map[int]int{}}
	n.merge(&v.frame, 0)
	for n.cursor < len(v.marks) && v.spend(1) {
		bci := n.cursor
		n.cursor++
		if v.marked(bci, pending) {
			v.marks[bci] &^= pending
			n.runBlock(bci)
		}
	}
}

func (n *inference) runBlock(bci int) {
	n.resume(n.frames[bci])
	for n.decode(bci) {
		n.execute(n.merge)
		switch bci += n.in.Length; {
		case n.in.Op == bytecode.Jsr:
			n.noteCall()
		case n.in.Op == bytecode.Ret:
			n.leaveSubroutine()
		case !n.in.Op.FallsThrough():
		case bci == len(n.marks) || n.marked(bci, blockStart):
			n.merge(&n.frame, bci)
		default:
			continue
		}
		return
	}
}

func (n *inference) schedule(bci int) {
	n.marks[bci] |= pending
	n.cursor = min(n.cursor, bci)
}

func (n *inference) merge(f *frame, target int) {
	if target == len(n.marks) {
		n.fail(fallsOffEnd)
	}
	known := n.frames[target]
	switch {
	case !n.spend(f.size()):
	case known == nil:
		n.reserve(f.size())
		known = new(frame)
		known.copyFrom(f)
		n.frames[target] = known
		n.schedule(target)
	case len(known.stack) != len(f.stack):
		n.fail("Inconsistent stack height %d != %d", len(f.stack), len(known.stack))
	case n.generalize(known, f):
		n.schedule(target)
	}
}

// generalize makes known cover f too, and reports whether that changed it.
func (n *inference) generalize(known, f *frame) bool {
	n.spend(known.size() + len(known.subroutines)*len(f.subroutines))
	changed := known.mergeSubroutines(f)
	if f.thisUninitialized && !known.thisUninitialized {
		known.thisUninitialized, changed = true, true
	}
	for i, t := range known.locals {
		known.locals[i] = n.join(t, f.local(i))
		changed = changed || known.locals[i] != t
	}
	for i, t := range known.stack {
		if known.stack[i] = n.join(t, f.stack[i]); known.stack[i].kind == top && t != f.stack[i] {
			n.mismatch("Mismatched stack types", f.stack[i], t)
			return false
		}
		changed = changed || known.stack[i] != t
	}
	return changed
}
