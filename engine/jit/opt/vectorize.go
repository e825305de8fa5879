package opt

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	"actorjvm/jmm"
)

// vectorizer makes the plan for a loop whose turns are independent, apart from its reductions.
type vectorizer struct {
	*simpleLoop
	ir.VectorPlan
	// values are those of one lane, of which a turn has so many copies.
	values []*ir.Value
	copies int64
	// intShift is the size of the lanes that ints are computed in. Below 2, they hold only the low bits.
	intShift uint8
	args     []argument  // after the count of turns
	accesses []*ir.Value // the first of each stream
	computed map[*ir.Value]lanes
	resized  map[sizedValue]int
	failed   bool
}

// argument is an invariant or a phi, or else an access, which stands for its offset in the first turn.
type argument struct {
	*ir.Value
	isOffset bool
}

// planVectors returns nil if the loop does not suit, or if the processor can run no plan for it.
func planVectors(l *simpleLoop, canRun func(*ir.VectorPlan) bool) *vectorizer {
	stored := uint8(0)
	for _, v := range l.body.Values {
		switch {
		case l.isOverwritten(v):
		case v.Op == ir.Store:
			stored = max(stored, classloader.ShiftOf(v.Kind))
		case !v.Op.IsPure() && v.Op != ir.Load && v.Op != ir.KeepAlive && v.Op != ir.Poll && v.Op != ir.Jump:
			return nil
		}
	}
	values, copies := l.reroll()
	// Lanes as narrow as what is stored take more turns at once, but cannot do everything.
	for _, intShift := range slices.Compact([]uint8{min(stored, 2), 2}) {
		z := &vectorizer{simpleLoop: l, values: values, copies: copies, intShift: intShift, computed: map[*ir.Value]lanes{}, resized: map[sizedValue]int{}}
		if z.plan(); !z.failed && len(z.Streams) > 0 && !z.hasRecurrence() && canRun(&z.VectorPlan) {
			return z
		}
	}
	return nil
}

// isOverwritten reports whether v is a store to a field that nothing in the loop reads.
// A strip need not make it, since an ordinary turn follows.
func (l *simpleLoop) isOverwritten(v *ir.Value) bool {
	return v.Op == ir.Store && isPlain(v) && !v.Element && l.isInvariant(v.Args[0]) && !slices.ContainsFunc(l.body.Values, func(other *ir.Value) bool {
		return other.Op == ir.Load && !other.Element && !other.InData
	})
}

// plan reaches memory in the body's order.
func (z *vectorizer) plan() {
	for _, v := range z.values {
		if v.Op != ir.Load && v.Op != ir.Store || z.isOverwritten(v) {
			continue
		}
		step := ir.VectorStep{Op: v.Op, Type: v.Type, Shift: classloader.ShiftOf(v.Kind), Aux: z.stream(v)}
		if v.Op == ir.Store {
			step.Inputs = []int{z.sized(v.Args[2], step.Shift)}
		}
		z.computed[v] = lanes{step: z.add(step), unsigned: v.Kind == 'C' || v.Kind == 'Z'}
	}
	for _, phi := range z.loop.Header.Phis() {
		if _, isLinear := z.advance(phi); !isLinear {
			z.reduce(phi, phi.Args[z.back])
		}
	}
}

func (z *vectorizer) failIf(unfit bool) { z.failed = z.failed || unfit }

func (z *vectorizer) add(step ir.VectorStep) int {
	z.Steps = append(z.Steps, step)
	return len(z.Steps) - 1
}

func (z *vectorizer) argument(a argument) int {
	if !slices.Contains(z.args, a) {
		z.args = append(z.args, a)
	}
	return 1 + slices.Index(z.args, a)
}

func (z *vectorizer) stream(access *ir.Value) int64 {
	same := func(other *ir.Value) bool { return sameLocation(other, access) && other.Scale == access.Scale }
	if known := slices.IndexFunc(z.accesses, same); known >= 0 {
		return int64(known)
	}
	shift := classloader.ShiftOf(access.Kind)
	advance, isLinear := z.advance(access.Args[1])
	if advance <<= access.Scale; len(z.Streams) == 0 {
		z.Downwards = advance < 0
	}
	z.failIf(!isLinear || max(advance, -advance) != z.copies<<shift || z.Downwards != (advance < 0) ||
		access.Mode != jmm.Plain || access.Kind == 'L' || !z.isInvariant(access.Args[0]))
	z.accesses = append(z.accesses, access)
	z.Streams = append(z.Streams, ir.VectorStream{
		Object: z.argument(argument{Value: access.Args[0]}), Offset: z.argument(argument{access, true}),
		Shift: shift, Raw: access.Raw, Absolute: access.Absolute,
	})
	return int64(len(z.Streams) - 1)
}

// hasRecurrence reports whether a store and another access are certain to be near each other in one array.
func (z *vectorizer) hasRecurrence() bool {
	const near = 32
	return slices.ContainsFunc(z.values, func(store *ir.Value) bool {
		return store.Op == ir.Store && slices.ContainsFunc(z.accesses, func(other *ir.Value) bool {
			distance, isConstant := bytesBetween(store, other)
			return isConstant && distance != 0 && max(distance, -distance) < near
		})
	})
}

// reduce takes a phi that each turn combines with something else. Floating-point sums must keep their order.
func (z *vectorizer) reduce(phi, next *ir.Value) {
	r := ir.VectorReduction{
		VectorStep: ir.VectorStep{Op: next.Op, Type: phi.Type, Shift: shiftOf(phi.Type)}, Start: z.argument(argument{Value: phi}), Factor: 1,
	}
	if next.Op == ir.Select {
		r.Op = extreme(next)
	}
	if !phi.Type.IsInteger() || z.isInvariant(next) || !slices.Contains([]ir.Op{ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor, ir.Min, ir.Max}, r.Op) {
		z.failed = true
		return
	}
	for i, arg := range next.Args[:2] {
		if next.Op == ir.Add && phi.Type == ir.Int && arg.Op == ir.Mul && arg.Args[0] == phi && arg.Args[1].IsConst() && !z.Downwards {
			arg, r.Factor = phi, int32(arg.Args[1].Aux)
		}
		if arg == phi {
			r.Inputs = []int{z.whole(next.Args[1-i])}
			z.Reductions = append(z.Reductions, r)
			return
		}
	}
	z.failed = true
}

func (z *vectorizer) emit(start *ir.Block, room *ir.Value) (*ir.Block, []*ir.Value) {
	compute := makerAt(z.Func, start.Append)
	args := []*ir.Value{compute.binary(ir.Mul, compute.binary(ir.Div, compute.as(ir.Int, room), z.Int(z.stride())), z.Int(z.copies))}
	for _, a := range z.args {
		v := a.Value
		if a.isOffset {
			index := compute.as(ir.Long, z.recompute(a.Args[1], compute, func(phi *ir.Value) *ir.Value { return phi }))
			v = compute.binary(ir.Add, compute.binary(ir.Shl, index, z.Int(int64(a.Scale))), z.Const(ir.Long, a.Aux))
		}
		args = append(args, v)
	}
	taken := z.append(start, ir.VectorLoop, ir.Int, args...)
	taken.Vectors = &z.VectorPlan
	phis := z.loop.Header.Phis()
	advanced, reductions := make([]*ir.Value, len(phis)), int64(0)
	for i, phi := range phis {
		if _, isLinear := z.advance(phi); !isLinear {
			advanced[i] = z.append(start, ir.Outcome, phi.Type)
			advanced[i].Aux, reductions = reductions, reductions+1
		}
	}
	// The outcomes come first, since other operations may use the place where they wait.
	turns := compute.binary(ir.Div, taken, z.Int(z.copies))
	for i, phi := range phis {
		if advance, isLinear := z.advance(phi); isLinear {
			advanced[i] = compute.binary(ir.Add, phi, compute.binary(ir.Mul, compute.as(phi.Type, turns), z.Const(phi.Type, advance)))
		}
	}
	return start, advanced
}
