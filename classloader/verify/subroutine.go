package verify

import (
	"slices"

	"actorjvm/classloader/bytecode"
)

// subroutine is one that has been entered by jsr, and not left, on every path to a frame (JVMS 4.10.2.5).
// After its ret, the locals that it did not write have the types that they had at the jsr.
//
// A return address cannot outlive its call: the first jsr to be reached brings none, so the merged frame
// at the subroutine's start holds none but the new one, and outside the subroutine ret is refused.
type subroutine struct {
	entry   int
	written slotSet
}

type slotSet []uint64

func (s slotSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s slotSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s slotSet) addAll(other slotSet) (changed bool) {
	for i, word := range other {
		changed = changed || word&^s[i] != 0
		s[i] |= word
	}
	return changed
}

func cloneSubroutines(list []subroutine) []subroutine {
	list = slices.Clone(list)
	for i := range list {
		list[i].written = slices.Clone(list[i].written)
	}
	return list
}

// writtenSince is nil if the frame is not within that subroutine.
func (f *frame) writtenSince(entry int) slotSet {
	for _, s := range f.subroutines {
		if s.entry == entry {
			return s.written
		}
	}
	return nil
}

func (f *frame) mergeSubroutines(other *frame) (changed bool) {
	f.subroutines = slices.DeleteFunc(f.subroutines, func(s subroutine) bool {
		written := other.writtenSince(s.entry)
		changed = s.written.addAll(written) || written == nil || changed
		return written == nil
	})
	return changed
}

// forgetUninitialized keeps unconstructed objects from crossing jsr and ret, where their copies cannot be followed.
func (f *frame) forgetUninitialized() {
	for _, slots := range [][]vtype{f.locals, f.stack} {
		for i, t := range slots {
			if t.isUninitialized() {
				slots[i] = vtype{}
			}
		}
	}
}

func (v *verifier) enterSubroutine() {
	entry := v.in.Target
	if v.frame.writtenSince(entry) != nil {
		v.fail("Recursive call to jsr entry")
	}
	v.frame.forgetUninitialized()
	v.frame.subroutines = append(v.frame.subroutines, subroutine{entry, make(slotSet, v.code.MaxLocals/64+1)})
	v.push(vtype{kind: returnAddress, id: uint32(entry)})
}

// noteCall has the subroutine's ret run again, since what it returns to depends on the frame at this jsr.
func (n *inference) noteCall() {
	entry := n.in.Target
	if n.spend(len(n.callers[entry])) && !slices.Contains(n.callers[entry], n.bci) {
		n.callers[entry] = append(n.callers[entry], n.bci)
	}
	if exit, ok := n.exits[entry]; ok {
		n.schedule(exit)
	}
}

func (n *inference) leaveSubroutine() {
	address := n.frame.local(n.in.Index)
	entry := int(address.id)
	written := n.frame.writtenSince(entry)
	switch exit, known := n.exits[entry]; {
	case address.kind != returnAddress:
		n.fail("Register %d does not contain return address", n.in.Index)
	case written == nil:
		n.fail("Illegal return from subroutine")
	case known && exit != n.bci:
		n.fail("Multiple returns to single jsr")
	}
	n.exits[entry] = n.bci
	var after frame
	for _, caller := range n.callers[entry] {
		if !n.spend(n.frames[caller].size() + n.frame.size()) {
			return
		}
		after.copyFrom(n.frames[caller])
		after.returnFrom(&n.frame, written)
		jsr, _ := bytecode.Decode(n.code.Bytes, caller) // it has passed the static checks
		n.merge(&after, caller+jsr.Length)
	}
}

// returnFrom turns the frame at a jsr into the frame after it, given the frame at the ret.
func (f *frame) returnFrom(exit *frame, written slotSet) {
	f.locals = append(f.locals, make([]vtype, max(0, len(exit.locals)-len(f.locals)))...)
	for i, t := range f.locals {
		if written.has(i) {
			f.locals[i] = exit.local(i)
		} else if t.isWide() && written.has(i+1) {
			f.locals[i] = vtype{}
		}
	}
	f.stack = append(f.stack[:0], exit.stack...)
	f.thisUninitialized = exit.thisUninitialized
	for _, s := range f.subroutines {
		s.written.addAll(written)
	}
	f.forgetUninitialized()
}
