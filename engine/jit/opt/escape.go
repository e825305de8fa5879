package opt

import (
	"slices"

	"actorjvm/engine/compiled"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

const (
	maxVirtualLength = 16
	// maxEscapeRounds bounds the nesting of removed objects: each round frees those that the last one's held.
	maxEscapeRounds = 4
)

// ReplaceScalars removes the allocations that are only read and written in place, and turns their fields
// into values. An exit that still names such an object gets a Snapshot to make it from.
// Paths that the builder left out do not count, so an object may escape on them.
func ReplaceScalars(f *ir.Func, elideLocks bool) {
	for range maxEscapeRounds {
		r := findConfined(f, elideLocks)
		if len(r.objects) == 0 {
			return
		}
		r.rewrite()
		Simplify(f)
		RemoveDeadCode(f)
	}
}

// confined is an allocation that does not escape. Its fields are slots first to first+len(fields) of a replacer's state.
type confined struct {
	allocation *ir.Value
	fields     []compiled.ObjectField
	first      int
}

type replacer struct {
	*ir.Func
	objects []*confined
	byID    []*confined
	slots   int
}

func (r *replacer) of(v *ir.Value) *confined {
	if int(v.ID) < len(r.byID) {
		return r.byID[v.ID]
	}
	return nil
}

func isCandidate(v *ir.Value) bool {
	return v.Op == ir.New && !v.Subject.Finalizable && v.Subject.Layout.Strength == heap.Strong ||
		v.Op == ir.NewArray && v.Args[0].IsConst() && v.Args[0].IsWithin(0, maxVirtualLength)
}

func findConfined(f *ir.Func, elideLocks bool) *replacer {
	r := &replacer{Func: f, byID: make([]*confined, f.NumValues())}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if isCandidate(v) {
				r.byID[v.ID] = &confined{allocation: v}
				r.objects = append(r.objects, r.byID[v.ID])
			}
		}
	}
	if len(r.objects) == 0 {
		return r
	}
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			for i, arg := range v.Args {
				if object := r.byID[arg.ID]; object != nil && (i != 0 || !object.admit(v, elideLocks)) {
					r.byID[arg.ID] = nil
				}
			}
		}
	}
	r.objects = slices.DeleteFunc(r.objects, func(o *confined) bool { return r.byID[o.allocation.ID] == nil })
	for _, o := range r.objects {
		// One more slot counts its locks.
		o.first, r.slots = r.slots, r.slots+len(o.fields)+1
	}
	return r
}

// admit reports whether a use as first argument keeps the object confined.
func (o *confined) admit(use *ir.Value, elideLocks bool) bool {
	switch use.Op {
	case ir.Lock, ir.Unlock:
		return elideLocks
	case ir.Load, ir.Store:
		size := heap.ArrayWords(0, 0)
		if class := o.allocation.Subject; !class.IsArray() {
			size = class.Layout.Size
		} else {
			size += heap.WordsFor(int(o.allocation.Args[0].Aux) << class.Layout.ElementShift)
		}
		if use.Raw || !use.Args[1].Is(0) || use.Aux >= int64(size.Bytes()) {
			return false
		}
		kind := use.Kind
		if class := o.allocation.Subject; class.IsArray() {
			kind = class.Element.Kind()
		}
		if o.field(use) < 0 {
			o.fields = append(o.fields, compiled.ObjectField{Offset: heap.Offset(use.Aux), Kind: kind})
		}
		// They differ only on a path that a failing check cuts off.
		return ir.TypeOf(o.fields[o.field(use)].Kind) == ir.TypeOf(use.Kind)
	}
	return false
}

func (o *confined) field(access *ir.Value) int {
	return slices.IndexFunc(o.fields, func(f compiled.ObjectField) bool { return int64(f.Offset) == access.Aux })
}

func (o *confined) slots(state []*ir.Value) []*ir.Value {
	return state[o.first : o.first+len(o.fields)+1]
}

func (r *replacer) rewrite() {
	atEnd := make([][]*ir.Value, len(r.Blocks))
	type openPhi struct {
		phi  *ir.Value
		slot int
	}
	var phis []openPhi
	for _, b := range r.Blocks {
		state := make([]*ir.Value, r.slots)
		for _, o := range r.objects {
			if born := o.allocation.Block; born == b || !born.Dominates(b) {
				continue
			}
			for slot := o.first; slot <= o.first+len(o.fields); slot++ {
				if state[slot] = atEnd[b.Dominator.Index][slot]; len(b.Preds) == 1 {
					continue
				}
				differs := func(pred *ir.Block) bool { return pred.Index >= b.Index || atEnd[pred.Index][slot] != state[slot] }
				if slices.ContainsFunc(b.Preds, differs) {
					state[slot] = b.Insert(0, r.NewValue(ir.Phi, state[slot].Type))
					phis = append(phis, openPhi{state[slot], slot})
				}
			}
		}
		r.rewriteBlock(b, state)
		atEnd[b.Index] = state
	}
	for _, p := range phis {
		for _, pred := range p.phi.Block.Preds {
			p.phi.Args = append(p.phi.Args, atEnd[pred.Index][p.slot])
		}
	}
	r.Resolve()
}

func (r *replacer) rewriteBlock(b *ir.Block, state []*ir.Value) {
	for _, v := range b.Values {
		if o := r.of(v); o != nil {
			slots := o.slots(state)
			for i, field := range o.fields {
				slots[i] = r.Const(ir.TypeOf(field.Kind), 0)
			}
			slots[len(o.fields)] = r.Int(0)
			v.Op, v.Exit = ir.Virtual, nil
			continue
		}
		var o *confined
		if len(v.Args) > 0 {
			o = r.of(v.Args[0])
		}
		if o == nil {
			r.snapshot(v, state)
			continue
		}
		slots := o.slots(state)
		switch locks := &slots[len(o.fields)]; v.Op {
		case ir.Load:
			if held := slots[o.field(v)]; v.Type == ir.Int && v.Kind != 'I' && v.Kind != 'Z' {
				v.Op, v.Access, v.Aux = ir.Narrow, ir.Access{Kind: v.Kind}, 0
				v.SetArgs(held)
			} else {
				v.ReplaceWith(held)
			}
		case ir.Store:
			slots[o.field(v)] = v.Args[2]
			v.Remove()
		default:
			step := r.Int(1)
			if v.Op == ir.Unlock {
				step = r.Int(-1)
			}
			v.Op, v.Type, v.Exit = ir.Add, ir.Int, nil
			v.SetArgs(*locks, step)
			*locks = v
		}
	}
}

// snapshot gives an exit the contents of the confined objects that it holds.
func (r *replacer) snapshot(v *ir.Value, state []*ir.Value) {
	var made []*ir.Snapshot
	v.EachHeld(func(held []*ir.Value) {
		for _, h := range held {
			if o := r.of(h); o != nil && !slices.ContainsFunc(made, func(s *ir.Snapshot) bool { return s.Of == h }) {
				made = append(made, &ir.Snapshot{Of: h, Fields: o.fields, Values: slices.Clone(o.slots(state))})
			}
		}
	})
	if made != nil {
		v.Exit = &ir.Exit{State: v.State, Snapshots: slices.Concat(v.Snapshots, made)}
	}
}
