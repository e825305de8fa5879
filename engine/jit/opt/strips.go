package opt

import (
	"slices"

	"actorjvm/engine/jit/ir"
)

// A long, simple counted loop gets a fast lane: at the top of a turn, if many turns remain, a strip of them
// runs as vector or unrolled code with no poll. The ordinary turn follows, and polls. So the loop keeps its
// own exit and its own last few turns, and a safepoint waits for one strip at most.

const (
	// stripTurns bounds a strip, and minStripTurns is how long a loop must usually run to get a fast lane.
	stripTurns    = 4096
	minStripTurns = 12

	unrolling   = 4
	maxUnrolled = 20 // values in the body
)

// simpleLoop is a counted loop of a header that only tests and one block that does not call.
type simpleLoop struct {
	*hoister
	*counter
	back int // the body's place among the header's predecessors
}

func findSimpleLoop(f *ir.Func, loop *ir.Loop) *simpleLoop {
	h, header := newHoister(f, loop), loop.Header
	if h == nil || len(loop.Blocks) != 2 || len(header.Values) != len(header.Phis())+1 || !h.runsLong(minStripTurns) {
		return nil
	}
	c := h.findCounter()
	if c == nil || c.stride() > 64 || c.body.Last().Op != ir.Jump || slices.ContainsFunc(c.body.Values, func(v *ir.Value) bool {
		return v.Exit != nil && v.Op != ir.Guard && v.Op != ir.Poll || v.IsBarrier() && v.Op != ir.Fence || v.Op == ir.Copy || v.Op == ir.Kernel
	}) {
		return nil
	}
	return &simpleLoop{h, c, slices.Index(header.Preds, c.body)}
}

// MineStrips gives loops their fast lanes. vectors says which plans the processor can run.
func MineStrips(f *ir.Func, vectors func(*ir.VectorPlan) bool, unroll bool) {
	var loops []*simpleLoop
	for _, loop := range f.Loops {
		if l := findSimpleLoop(f, loop); l != nil {
			loops = append(loops, l)
		}
	}
	for _, l := range loops {
		if v := planVectors(l, vectors); v != nil {
			l.addLane(32>>v.LaneShift()*l.stride(), v.emit)
		} else if unroll && len(l.body.Values) <= maxUnrolled {
			l.addLane(unrolling*l.stride(), l.unroll)
		}
	}
	if len(loops) > 0 {
		f.Analyze()
	}
}

func (l *simpleLoop) append(b *ir.Block, op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return b.Append(l.NewValue(op, t, args...))
}

func (l *simpleLoop) branch(b *ir.Block, cond ir.Cond, x, y *ir.Value, yes, no *ir.Block) {
	l.append(b, ir.Branch, ir.Void, x, y).Cond = cond
	b.AddEdge(yes)
	b.AddEdge(no)
}

func (l *simpleLoop) jump(from, to *ir.Block) {
	l.append(from, ir.Jump, ir.Void)
	from.AddEdge(to)
}

// addLane runs a strip whenever the counter is more than least short of its bound. strip may advance the
// counter by up to room; it returns the block where it ends and the new values of the header's phis.
func (l *simpleLoop) addLane(least int64, strip func(start *ir.Block, room *ir.Value) (*ir.Block, []*ir.Value)) {
	header, body := l.loop.Header, l.body
	// From here on, frequencies count the turns that remain outside the lane.
	entries := l.preheader.Freq
	header.Freq, body.Freq = 4*entries, 3*entries
	test, fast, skip := l.NewBlock(body.Freq), l.NewBlock(entries), l.NewBlock(body.Freq-entries)
	header.Succs[slices.Index(header.Succs, body)], test.Preds, body.Preds = test, []*ir.Block{header}, nil

	// The difference may not fit its type, but it does without a sign. One turn is left for the body.
	higher, lower := l.bound, l.phi
	if l.step < 0 {
		higher, lower = lower, higher
	}
	t := l.phi.Type
	left := l.append(test, ir.Sub, t, higher, lower)
	l.branch(test, ir.Above, left, l.Const(t, least), fast, skip)
	spare, most := l.append(fast, ir.Add, t, left, l.Const(t, -1)), l.Const(t, stripTurns*l.stride())
	room := l.append(fast, ir.Select, t, spare, most, spare, most)
	room.Cond = ir.Below
	end, advanced := strip(fast, room)
	l.jump(end, body)
	l.jump(skip, body)

	joined, phis := renaming{}, []*ir.Value(nil)
	for i, phi := range header.Phis() {
		joined[phi] = l.Clone(phi, advanced[i], phi)
		joined[phi].Block, phis = body, append(phis, joined[phi])
	}
	for _, v := range body.Values {
		v.Exit = joined.exit(v.Exit)
		copy(v.Args, joined.all(v.Args))
	}
	for _, phi := range header.Phis() {
		phi.Args[l.back] = joined.of(phi.Args[l.back])
	}
	body.Values = append(phis, body.Values...)
}

// unroll makes a strip out of copies of the body.
func (l *simpleLoop) unroll(start *ir.Block, room *ir.Value) (*ir.Block, []*ir.Value) {
	const turns = 8
	phis := l.loop.Header.Phis()
	onwards, notPast := ir.Add, ir.Le
	if l.step < 0 {
		onwards, notPast = ir.Sub, ir.Ge
	}
	compute := makerAt(l.Func, start.Append)
	last := compute.binary(onwards, l.phi, compute.binary(ir.Add, room, l.Const(room.Type, -unrolling*l.stride())))
	top, again, end := l.NewBlock(turns*start.Freq), l.NewBlock((turns-1)*start.Freq), l.NewBlock(start.Freq)
	l.jump(start, top)
	values := make([]*ir.Value, len(phis))
	for i, phi := range phis {
		values[i] = top.Append(l.Clone(phi, phi))
	}
	inner := slices.Clone(values)
	for range unrolling {
		copies := renaming{}
		for i, phi := range phis {
			copies[phi] = values[i]
		}
		for _, v := range l.body.Values {
			if v.Op == ir.Poll || v.Op == ir.Jump {
				continue
			}
			clone := l.Clone(v, copies.all(v.Args)...)
			clone.Exit = copies.exit(v.Exit)
			if copies[v] = l.Fold(clone); copies[v] == clone {
				top.Append(clone)
			}
		}
		for i, phi := range phis {
			values[i] = copies.of(phi.Args[l.back])
		}
	}
	l.branch(top, notPast, values[slices.Index(phis, l.phi)], last, again, end)
	l.jump(again, top)
	for i, phi := range inner {
		phi.Args = append(phi.Args, values[i])
	}
	return end, values
}

// renaming maps values to those that take their places in a copy of some code.
type renaming map[*ir.Value]*ir.Value

func (r renaming) of(v *ir.Value) *ir.Value {
	if renamed := r[v]; renamed != nil {
		return renamed
	}
	return v
}

func (r renaming) all(values []*ir.Value) []*ir.Value {
	renamed := make([]*ir.Value, len(values))
	for i, v := range values {
		renamed[i] = r.of(v)
	}
	return renamed
}

func (r renaming) state(s *ir.State) *ir.State {
	if s == nil {
		return nil
	}
	return &ir.State{Position: s.Position, Regs: s.Regs, Values: r.all(s.Values), Caller: r.state(s.Caller)}
}

func (r renaming) exit(e *ir.Exit) *ir.Exit {
	if e == nil {
		return nil
	}
	renamed := &ir.Exit{State: r.state(e.State)}
	for _, s := range e.Snapshots {
		renamed.Snapshots = append(renamed.Snapshots, &ir.Snapshot{Of: s.Of, Fields: s.Fields, Values: r.all(s.Values)})
	}
	return renamed
}
