package regalloc

import (
	"iter"
	"math/bits"
	"slices"

	"actorjvm/engine/jit/ir"
)

// valueSet is a set of values, by id.
type valueSet []uint64

func (s valueSet) has(v *ir.Value) bool { return s[v.ID/64]>>(v.ID%64)&1 != 0 }
func (s valueSet) add(v *ir.Value)      { s[v.ID/64] |= 1 << (v.ID % 64) }
func (s valueSet) remove(v *ir.Value)   { s[v.ID/64] &^= 1 << (v.ID % 64) }

// lifetime is what is known of a value beforehand. Positions count values through the ordered blocks.
type lifetime struct {
	value      *ir.Value
	start, end int32
	uses       []int32     // where a register helps, ascending
	last       []*ir.Value // the values whose lives end here
	unused     bool
	phi        *ir.Value // one that the value flows into
	preferred  Reg
}

type liveness struct {
	f         *ir.Func
	values    []lifetime
	liveIn    []valueSet // by block index, without the block's phis
	starts    []int32    // of each block, and one more
	mostLive  [][2]int   // in each block, of general and of floating-point values
	callsFreq []float64
}

func (l *liveness) all(s valueSet) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(l.values[64*i+bits.TrailingZeros64(word)].value) {
					return
				}
			}
		}
	}
}

func bank(v *ir.Value) int {
	if v.Type.IsFloat() {
		return 1
	}
	return 0
}

func analyze(f *ir.Func, m *Machine) *liveness {
	blocks, words := len(f.Blocks), (f.NumValues()+63)/64
	l := &liveness{
		f: f, values: make([]lifetime, f.NumValues()), liveIn: make([]valueSet, blocks),
		starts: make([]int32, blocks+1), mostLive: make([][2]int, blocks), callsFreq: make([]float64, blocks),
	}
	sets := make(valueSet, words*blocks)
	for i, b := range f.Blocks {
		l.liveIn[i], l.starts[i+1] = sets[i*words:(i+1)*words], l.starts[i]+int32(len(b.Values))
		for j, v := range b.Values {
			at := l.starts[i] + int32(j)
			if v.Op == ir.Phi {
				at = l.starts[i]
			}
			l.values[v.ID] = lifetime{value: v, start: at, end: at, preferred: None}
		}
	}
	l.solve(words)
	live := make(valueSet, words)
	for _, b := range slices.Backward(f.Blocks) {
		l.record(b, live, m)
	}
	for i := range l.values {
		slices.Reverse(l.values[i].uses)
	}
	return l
}

// eachUse passes on what a value that is no phi needs.
func eachUse(v *ir.Value, visit func(*ir.Value)) {
	each := func(values []*ir.Value) {
		for _, used := range values {
			if !used.Floats() {
				visit(used)
			}
		}
	}
	each(v.Args)
	v.EachHeld(each)
}

func (l *liveness) liveOut(b *ir.Block, live valueSet) {
	clear(live)
	for _, succ := range b.Succs {
		for i, word := range l.liveIn[succ.Index] {
			live[i] |= word
		}
		for _, phi := range succ.Phis() {
			if input := phi.Args[slices.Index(succ.Preds, b)]; !input.Floats() {
				live.add(input)
			}
		}
	}
}

func (l *liveness) solve(words int) {
	// A block's own uses from outside it are live on entry whatever follows.
	defined := make(valueSet, words*len(l.liveIn))
	for i, b := range l.f.Blocks {
		for _, v := range b.Values {
			defined[i*words:].add(v)
			if v.Op != ir.Phi {
				eachUse(v, func(used *ir.Value) {
					if used.Block != b {
						l.liveIn[i].add(used)
					}
				})
			}
		}
	}
	live := make(valueSet, words)
	for changed := true; changed; {
		changed = false
		for i, b := range slices.Backward(l.f.Blocks) {
			l.liveOut(b, live)
			for w, word := range live {
				if word &^= defined[i*words+w] | l.liveIn[i][w]; word != 0 {
					l.liveIn[i][w], changed = l.liveIn[i][w]|word, true
				}
			}
		}
	}
}

// coldShare is the frequency, beside its loop's header or the entry, below which a block's uses earn no register.
const coldShare = 0.03

// IsCold reports whether a block seldom runs.
func IsCold(f *ir.Func, b *ir.Block) bool {
	if b.Loop != nil {
		return b.Freq < coldShare*b.Loop.Header.Freq
	}
	return b.Freq < coldShare*f.Blocks[0].Freq
}

// record walks a block backwards, noting uses and where lives end.
func (l *liveness) record(b *ir.Block, live valueSet, m *Machine) {
	l.liveOut(b, live)
	var count [2]int
	end, cold := l.starts[b.Index+1]-1, IsCold(l.f, b)
	for v := range l.all(live) {
		life := &l.values[v.ID]
		life.start, life.end = min(life.start, end), max(life.end, end)
		count[bank(v)]++
	}
	use := func(v *ir.Value, at int32) {
		if life := &l.values[v.ID]; !v.Floats() && !cold {
			life.uses = append(life.uses, at)
		}
	}
	for _, succ := range b.Succs {
		for _, phi := range succ.Phis() {
			input := phi.Args[slices.Index(succ.Preds, b)]
			if use(input, end); !cold || l.values[input.ID].phi == nil {
				l.values[input.ID].phi = phi
			}
		}
	}
	most := &l.mostLive[b.Index]
	for i, v := range slices.Backward(b.Values) {
		at, life := l.starts[b.Index]+int32(i), &l.values[v.ID]
		most[0], most[1] = max(most[0], count[0]), max(most[1], count[1])
		if life.unused = !live.has(v); !life.unused {
			live.remove(v)
			count[bank(v)]--
		}
		if v.Op == ir.Phi {
			continue
		}
		eachUse(v, func(used *ir.Value) {
			if !live.has(used) {
				live.add(used)
				count[bank(used)]++
				life.last, l.values[used.ID].end = append(life.last, used), max(l.values[used.ID].end, at)
			}
		})
		for j, arg := range v.Args {
			if v.Op == ir.Call && j < len(m.Args) && !arg.Floats() && !cold {
				l.values[arg.ID].preferred = m.Args[j]
			}
			if m.Need(v, j) != Anywhere {
				use(arg, at)
			}
		}
		if v.KeepsNoRegister() {
			l.callsFreq[b.Index] = b.Freq
		}
	}
	for v := range l.all(live) {
		l.values[v.ID].start = min(l.values[v.ID].start, l.starts[b.Index])
	}
}

// loopRange is the positions of a loop's first value and just past its last.
func (l *liveness) loopRange(loop *ir.Loop) (start, end int32) {
	return l.starts[loop.Header.Index], l.starts[loop.Header.Index+len(loop.Blocks)]
}

const (
	beyondLoop = 1 << 20
	never      = 1 << 30
)

// distance is how far ahead the next use of a value is, from a position in a block.
func (l *liveness) distance(v *ir.Value, b *ir.Block, at int32) int32 {
	uses := l.values[v.ID].uses
	next, _ := slices.BinarySearch(uses, at)
	penalty := int32(0)
	for loop := b.Loop; loop != nil; loop, penalty = loop.Parent, penalty+beyondLoop {
		start, end := l.loopRange(loop)
		if next < len(uses) && uses[next] < end {
			break
		}
		if first, _ := slices.BinarySearch(uses, start); first < next && !loop.Contains(v.Block) {
			return penalty + end - at + uses[first] - start
		}
	}
	if next == len(uses) {
		return never
	}
	return penalty + uses[next] - at
}
