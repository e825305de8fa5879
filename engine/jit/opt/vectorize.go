package opt

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

// vectorizer makes the plan for a loop whose turns are independent, apart from its reductions.
type vectorizer struct {
	*simpleLoop
	ir.VectorPlan
	args   []*ir.Value // after the counter and the room
	steps  map[*ir.Value]int
	failed bool
}

const fixedVectorArgs = 2

// planVectors returns nil if the loop does not suit.
func planVectors(l *simpleLoop) *vectorizer {
	if l.stride() != 1 || slices.ContainsFunc(l.body.Values, func(v *ir.Value) bool { return v.Op == ir.Guard || v.Op == ir.Count }) {
		return nil
	}
	z := &vectorizer{simpleLoop: l, steps: map[*ir.Value]int{}}
	z.Downwards = l.step < 0
	z.chooseLanes()
	// Memory is reached in the body's order.
	for _, v := range l.body.Values {
		switch {
		case v.Op == ir.Load:
			z.steps[v] = z.add(ir.VectorStep{Op: ir.Load, Type: v.Type, Aux: z.stream(v)})
		case v.Op == ir.Store:
			z.failed = z.failed || v.Scale != z.LaneShift
			z.add(ir.VectorStep{Op: ir.Store, X: z.vector(v.Args[2]), Aux: z.stream(v)})
		case !v.Op.IsPure() && v.Op != ir.Poll && v.Op != ir.Jump:
			return nil
		}
	}
	for _, phi := range l.loop.Header.Phis() {
		if phi != l.phi {
			z.reduce(phi, phi.Args[l.back])
		}
	}
	vectors := 2 * len(z.Reductions)
	for _, s := range z.Steps {
		if s.Op != ir.Store {
			vectors++
		}
	}
	if z.failed || len(z.Streams) == 0 || len(z.Streams) > ir.MaxStreams || vectors > ir.MaxVectors || z.hasRecurrence() {
		return nil
	}
	return z
}

// chooseLanes makes them as wide as what is stored or reduced.
func (z *vectorizer) chooseLanes() {
	for _, v := range z.body.Values {
		if v.Op == ir.Store {
			z.LaneShift = max(z.LaneShift, v.Scale)
		}
	}
	for _, phi := range z.loop.Header.Phis() {
		if phi != z.phi {
			z.LaneShift = max(z.LaneShift, shiftOf(phi.Type))
		}
	}
}

func shiftOf(t ir.Type) uint8 {
	if t.IsWide() {
		return 3
	}
	return 2
}

func (z *vectorizer) add(step ir.VectorStep) int {
	z.Steps = append(z.Steps, step)
	return len(z.Steps) - 1
}

func (z *vectorizer) argument(v *ir.Value) int {
	if !slices.Contains(z.args, v) {
		z.args = append(z.args, v)
	}
	return fixedVectorArgs + slices.Index(z.args, v)
}

func (z *vectorizer) stream(access *ir.Value) int64 {
	offset := z.offsetFrom(z.counter, access.Args[1])
	// A string's chars are read raw from an array of bytes. With no store, nothing can overlap them.
	inString := access.Raw && access.Scale == 1 && !slices.ContainsFunc(z.body.Values, func(v *ir.Value) bool { return v.Op == ir.Store })
	if offset == nil || !inString && (!isPlain(access) || !access.Element) || access.Kind == 'L' || access.Aux != int64(heap.ArrayBase) ||
		!z.isInvariant(access.Args[0]) || access.Scale > z.LaneShift || access.Kind == 'F' && z.LaneShift != 2 {
		z.failed = true
		return 0
	}
	s := ir.VectorStream{Array: z.argument(access.Args[0]), Offset: z.argument(offset), Kind: access.Kind}
	if !slices.Contains(z.Streams, s) {
		z.Streams = append(z.Streams, s)
	}
	return int64(slices.Index(z.Streams, s))
}

// hasRecurrence reports whether a store and another access are certain to be near each other in one array.
func (z *vectorizer) hasRecurrence() bool {
	for _, store := range z.Steps {
		for _, other := range z.Streams {
			if store.Op != ir.Store {
				break
			}
			s := z.Streams[store.Aux]
			if s.Array == other.Array && s.Offset != other.Offset && classloader.ShiftOf(s.Kind) == classloader.ShiftOf(other.Kind) &&
				z.args[s.Offset-fixedVectorArgs].IsConst() && z.args[other.Offset-fixedVectorArgs].IsConst() {
				return true
			}
		}
	}
	return false
}

// vector is the step that computes a value in every lane. In lanes narrower than an int, that is its low bits.
func (z *vectorizer) vector(v *ir.Value) int {
	narrow := z.LaneShift < 2
	if v.Op == ir.Convert && v.Type == ir.Long && v.Args[0].Op == ir.Load && v.Args[0].Type == ir.Int && !z.isInvariant(v) && z.LaneShift == 3 {
		return z.steps[v.Args[0]] // loading has widened it
	}
	if shiftOf(v.Type) != max(z.LaneShift, 2) || v.Type == ir.Ref || narrow && v.Type.IsFloat() {
		z.failed = true
		return 0
	}
	if step, made := z.steps[v]; made {
		return step
	}
	step := ir.VectorStep{Op: v.Op, Type: v.Type}
	switch {
	case z.isInvariant(v):
		step.Op, step.Aux = ir.Param, int64(z.argument(v))
	case v == z.phi && !narrow:
	case v.Op == ir.Narrow && classloader.ShiftOf(v.Kind) >= z.LaneShift:
		return z.vector(v.Args[0])
	case v.Op == ir.Add, v.Op == ir.Sub, v.Op == ir.Mul, v.Op >= ir.And && v.Op <= ir.Xor, v.Op == ir.Div && v.Type.IsFloat():
		step.X, step.Y = z.vector(v.Args[0]), z.vector(v.Args[1])
	case v.Op == ir.Neg && !v.Type.IsFloat():
		step.Op, step.X, step.Y = ir.Sub, z.vector(z.Const(v.Type, 0)), z.vector(v.Args[0])
	case v.Op == ir.Neg, v.Op == ir.Abs:
		step = z.changeSign(v)
	case v.Op == ir.FusedMultiplyAdd:
		step.X, step.Y, step.Z = z.vector(v.Args[0]), z.vector(v.Args[1]), z.vector(v.Args[2])
	case v.Op == ir.Convert && v.Type == ir.Double && v.Args[0].Op == ir.Load && v.Args[0].Kind == 'I':
		step.Op, step.Aux = ir.Load, z.stream(v.Args[0]) // no store is so narrow, so it may come late
	case v.Op == ir.Round:
		step.X, step.Aux = z.vector(v.Args[0]), v.Aux
	case v.Op == ir.Select && !narrow && isAbsolute(v):
		step.Op, step.X = ir.Abs, z.vector(v.Args[0])
	case v.Op == ir.Sqrt, v.Op == ir.Convert && v.Type == ir.Float && v.Args[0].Type == ir.Int:
		step.X = z.vector(v.Args[0])
	case v.Op >= ir.Shl && v.Op <= ir.Ushr && v.Args[1].IsConst():
		step = z.shift(v)
	case v.Op == ir.Select && !narrow:
		step.Cond = z.extreme(v)
		step.X, step.Y = z.vector(v.Args[0]), z.vector(v.Args[1])
	default:
		z.failed = true
	}
	z.steps[v] = z.add(step)
	return z.steps[v]
}

func isAbsolute(v *ir.Value) bool {
	x, negated := v.Args[0], v.Args[2]
	return v.Cond == ir.Lt && v.Args[1].Is(0) && negated.Op == ir.Neg && negated.Args[0] == x && v.Args[3] == x
}

// shift makes up for the processor's lack of shifts of bytes, and of signed shifts of longs.
func (z *vectorizer) shift(v *ir.Value) ir.VectorStep {
	x, width := v.Args[0], int64(8)<<z.LaneShift
	step := ir.VectorStep{Op: v.Op, Type: v.Type, X: z.vector(x), Aux: v.Args[1].Aux & (8<<shiftOf(v.Type) - 1)}
	then := func(op ir.Op, constant int64) {
		step = ir.VectorStep{Op: op, Type: v.Type, X: z.add(step), Y: z.vector(z.Const(v.Type, constant))}
	}
	z.failed = z.failed || step.Aux >= width
	if width < 32 && v.Op != ir.Shl {
		// The bits that come in from beyond the lane must be zeros, or copies of its sign.
		step.Op = ir.Ushr
		if !x.IsWithin(0, 1<<width-1) {
			step.Op, z.failed = ir.Shr, z.failed || !x.IsWithin(-1<<(width-1), 1<<(width-1)-1)
		}
	}
	count, lacking := step.Aux, step.Op == ir.Shr && (width == 8 || width == 64)
	if lacking {
		step.Op = ir.Ushr
	}
	if width == 8 && v.Op == ir.Shl {
		then(ir.And, 0xff<<count)
	} else if width == 8 {
		then(ir.And, 0xff>>count)
	}
	if lacking && !z.failed {
		sign := int64(1) << (width - 1 - count)
		then(ir.Xor, sign)
		then(ir.Sub, sign)
	}
	return step
}

// changeSign flips or clears the top bit of floating-point values.
func (z *vectorizer) changeSign(v *ir.Value) ir.VectorStep {
	op, bits, mask := ir.Xor, v.Type-ir.Float+ir.Int, int64(-1)<<(8<<shiftOf(v.Type)-1)
	if v.Op == ir.Abs {
		op, mask = ir.And, ^mask
	}
	return ir.VectorStep{Op: op, Type: bits, X: z.vector(v.Args[0]), Y: z.vector(z.Const(bits, mask))}
}

// extreme is Lt for a select of the smaller of two values, and Gt for the larger.
func (z *vectorizer) extreme(v *ir.Value) ir.Cond {
	cond := v.Cond
	if v.Args[2] == v.Args[1] && v.Args[3] == v.Args[0] {
		cond = cond.Swapped()
	} else if v.Args[2] != v.Args[0] || v.Args[3] != v.Args[1] {
		z.failed = true
	}
	if cond == ir.Lt || cond == ir.Le {
		return ir.Lt
	}
	z.failed = z.failed || cond != ir.Gt && cond != ir.Ge
	return ir.Gt
}

// reduce takes a phi that each turn combines with something else. Floating-point sums must keep their order.
func (z *vectorizer) reduce(phi, next *ir.Value) {
	r := ir.VectorReduction{VectorStep: ir.VectorStep{Op: next.Op, Type: phi.Type}, Start: z.argument(phi), Factor: 1}
	combines := next.Op == ir.Add || next.Op >= ir.And && next.Op <= ir.Xor || next.Op == ir.Select
	if !combines || phi.Type.IsFloat() || phi.Type == ir.Ref || shiftOf(phi.Type) != z.LaneShift || z.isInvariant(next) {
		z.failed = true
		return
	}
	if next.Op == ir.Select {
		r.Cond = z.extreme(next)
	}
	for i, arg := range next.Args[:2] {
		if next.Op == ir.Add && phi.Type == ir.Int && arg.Op == ir.Mul && arg.Args[0] == phi && arg.Args[1].IsConst() && !z.Downwards {
			arg, r.Factor = phi, int32(arg.Args[1].Aux)
		}
		if arg == phi {
			r.Input = z.vector(next.Args[1-i])
			z.Reductions = append(z.Reductions, r)
			return
		}
	}
	z.failed = true
}

func (z *vectorizer) emit(start *ir.Block, room *ir.Value) (*ir.Block, []*ir.Value) {
	loop := z.append(start, ir.VectorLoop, ir.Int, append([]*ir.Value{z.phi, room}, z.args...)...)
	loop.Vectors = &z.VectorPlan
	var advanced []*ir.Value
	reductions := int64(0)
	for _, phi := range z.loop.Header.Phis() {
		value := loop
		if phi != z.phi {
			value = z.append(start, ir.Outcome, phi.Type)
			value.Aux, reductions = reductions, reductions+1
		}
		advanced = append(advanced, value)
	}
	return start, advanced
}
