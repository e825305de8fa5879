package bytecode

import (
	"slices"

	"actorjvm/classloader/classfile"
)

// origin is the bci of the instruction that pushed a stack slot.
type origin int32

const (
	ambiguous origin = -1

	// maxTracedSlots bounds the work for one message. Past it the message does without a cause.
	maxTracedSlots = 1 << 20
)

// trace is what is known before an instruction runs.
type trace struct {
	stack   []origin
	written uint64 // the first 64 locals that were stored to, and so no longer hold a parameter
}

// origins finds the instruction that produced each stack slot.
//
// It sweeps the code in order and stops on reaching the instruction of interest, not at a fixed point.
// That is less exact in loops, but it decides what HotSpot's messages say, and programs compare those.
type origins struct {
	pool   *classfile.Pool
	code   *classfile.Code
	before []*trace
	slots  int
	grew   bool
}

func traceOrigins(pool *classfile.Pool, code *classfile.Code, goal int) *origins {
	o := &origins{pool: pool, code: code, before: make([]*trace, len(code.Bytes))}
	o.join(0, &trace{})
	for _, h := range code.Handlers {
		o.join(int(h.Target), &trace{stack: []origin{origin(h.Target)}})
	}
	for o.grew {
		o.grew = false
		for bci := 0; bci < len(code.Bytes); {
			in, err := Decode(code.Bytes, bci)
			if o.slots++; err != nil || o.slots > maxTracedSlots || bci == goal && o.before[goal] != nil {
				return o
			}
			if o.before[bci] != nil {
				o.step(in, bci)
			}
			bci += in.Length
		}
	}
	return o
}

func (o *origins) step(in Instruction, bci int) {
	t := *o.before[bci]
	taken, left := in.Op.Shuffle()
	pushed := 0
	if taken == 0 && in.Op != Checkcast { // a cast keeps its operand's origin
		taken, pushed = in.Slots(o.pool)
	}
	kept := len(t.stack) - taken
	if kept < 0 {
		return
	}
	operands := t.stack[kept:]
	t.stack = slices.Clone(t.stack[:kept])
	for _, digit := range left {
		t.stack = append(t.stack, operands[digit-'0'])
	}
	for range pushed {
		t.stack = append(t.stack, origin(bci))
	}
	if Istore <= in.Op && in.Op <= Astore {
		t.written |= (1<<taken - 1) << in.Index
	}
	if in.Op.FallsThrough() {
		o.join(bci+in.Length, &t)
	}
	for target := range in.Targets(o.code.Bytes, bci) {
		o.join(target, &t)
	}
}

func (o *origins) join(bci int, t *trace) {
	if o.slots += len(t.stack); bci < 0 || bci >= len(o.before) || o.slots > maxTracedSlots {
		return
	}
	if old := o.before[bci]; old == nil {
		o.grew = true
	} else {
		t.written |= old.written
		for i := range min(len(t.stack), len(old.stack)) {
			if t.stack[i] != old.stack[i] {
				t.stack[i] = ambiguous
			}
		}
	}
	o.before[bci] = &trace{slices.Clone(t.stack), t.written}
}

// of gives the origin of the slot that lies depth below the top of the stack at bci.
func (o *origins) of(bci, depth int) origin {
	t := o.before[bci]
	if t == nil || depth >= len(t.stack) {
		return ambiguous
	}
	return t.stack[len(t.stack)-1-depth]
}
