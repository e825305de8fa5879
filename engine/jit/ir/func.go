package ir

import (
	"math"
	"slices"

	"actorjvm/classloader"
	"actorjvm/engine/regcode"
)

// Block is a basic block. Its phis come first and its terminator last.
type Block struct {
	ID           int
	Values       []*Value
	Preds, Succs []*Block
	// Table maps a Switch's argument to a successor's position.
	Table []int
	// Freq estimates how often the block runs for each entry to the method.
	Freq float64

	// Set by Func.Analyze:
	Index       int // in Func.Blocks
	Dominator   *Block
	Loop        *Loop
	enter, exit int // of a walk of the dominator tree
}

// Last is the terminator.
func (b *Block) Last() *Value { return b.Values[len(b.Values)-1] }

// Phis are the phis at the start of b.
func (b *Block) Phis() []*Value {
	n := 0
	for n < len(b.Values) && b.Values[n].Op == Phi {
		n++
	}
	return b.Values[:n]
}

// Append puts a value at the end of a block that has no terminator yet.
func (b *Block) Append(v *Value) *Value {
	v.Block, b.Values = b, append(b.Values, v)
	return v
}

// Insert puts a value at a position.
func (b *Block) Insert(at int, v *Value) *Value {
	v.Block, b.Values = b, slices.Insert(b.Values, at, v)
	return v
}

// InsertLast puts a value ahead of the terminator.
func (b *Block) InsertLast(v *Value) *Value { return b.Insert(len(b.Values)-1, v) }

// AddEdge makes to a successor.
func (b *Block) AddEdge(to *Block) { b.Succs, to.Preds = append(b.Succs, to), append(to.Preds, b) }

// RemovePred takes an edge away from b and its phis.
func (b *Block) RemovePred(i int) {
	b.Preds = slices.Delete(b.Preds, i, i+1)
	for _, v := range b.Values {
		if v.Op == Phi {
			v.Args = slices.Delete(v.Args, i, i+1)
		}
	}
}

// KeepOnly turns b's terminator into a jump to one of its successors.
func (b *Block) KeepOnly(kept *Block) {
	for _, succ := range b.Succs {
		if succ != kept {
			succ.RemovePred(slices.Index(succ.Preds, b))
		}
	}
	last := b.Last()
	last.Op, last.Args, b.Succs, b.Table = Jump, nil, append(b.Succs[:0], kept), nil
	kept.Freq = b.Freq
}

// EndWithTrap cuts b off at a guard that cannot pass.
func (b *Block) EndWithTrap(guard int) {
	for _, succ := range b.Succs {
		succ.RemovePred(slices.Index(succ.Preds, b))
	}
	b.Values, b.Succs, b.Table = b.Values[:guard+1], nil, nil
	b.Last().Op, b.Last().Args = Trap, nil
}

// Func is a method being compiled.
type Func struct {
	Area *classloader.Area
	Body *regcode.Body
	Loop int // as in compiled.Code
	// Blocks starts with the entry. After Analyze it is in reverse postorder, with each loop's blocks together.
	Blocks      []*Block
	Loops       []*Loop // inner before outer
	Assumptions []classloader.Assumption

	values, blocks int
	constants      map[constantKey]*Value
	slab           []Value
}

type constantKey struct {
	Type
	bits int64
}

// NewFunc makes a function with an empty entry block.
func NewFunc(area *classloader.Area, body *regcode.Body, loop int) *Func {
	f := &Func{Area: area, Body: body, Loop: loop, constants: map[constantKey]*Value{}}
	f.NewBlock(1)
	return f
}

// NumValues bounds the ids of values.
func (f *Func) NumValues() int { return f.values }

// NumBlocks bounds the ids of blocks.
func (f *Func) NumBlocks() int { return f.blocks }

// NewBlock adds a block.
func (f *Func) NewBlock(freq float64) *Block {
	b := &Block{ID: f.blocks, Freq: freq}
	f.Blocks, f.blocks = append(f.Blocks, b), f.blocks+1
	return b
}

// NewValue makes a value that is in no block yet.
func (f *Func) NewValue(op Op, t Type, args ...*Value) *Value {
	if len(f.slab) == 0 {
		f.slab = make([]Value, min(16+f.values, 128))
	}
	v := &f.slab[0]
	v.Op, v.Type, v.ID = op, t, int32(f.values)
	v.SetArgs(args...)
	f.slab, f.values = f.slab[1:], f.values+1
	return v
}

// Clone makes a value like v, with these arguments, that is in no block yet.
func (f *Func) Clone(v *Value, args ...*Value) *Value {
	clone := f.NewValue(v.Op, v.Type)
	id := clone.ID
	*clone = *v
	clone.ID, clone.Block = id, nil
	clone.SetArgs(args...)
	return clone
}

// Const is the one value of a constant. An int's Aux is sign-extended.
func (f *Func) Const(t Type, bits int64) *Value {
	if t == Int {
		bits = int64(int32(bits))
	} else if !t.IsWide() {
		bits = int64(uint32(bits))
	}
	key := constantKey{t, bits}
	v := f.constants[key]
	if v == nil {
		v = f.NewValue(Const, t)
		v.Aux, v.NonNull, f.constants[key] = bits, t == Ref && bits != 0, v
	}
	return v
}

// Int is Const for an int.
func (f *Func) Int(n int64) *Value { return f.Const(Int, n) }

// Real is Const for a float or a double.
func (f *Func) Real(t Type, x float64) *Value {
	if t == Float {
		return f.Const(t, int64(math.Float32bits(float32(x))))
	}
	return f.Const(t, int64(math.Float64bits(x)))
}

// Bool is Int for a boolean.
func (f *Func) Bool(value bool) *Value {
	if value {
		return f.Int(1)
	}
	return f.Int(0)
}

// Resolve points every use at what has replaced its value, and drops replaced and removed values.
func (f *Func) Resolve() {
	for _, b := range f.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return v.Op == Invalid || v.Op == Virtual })
		for _, v := range b.Values {
			resolve(v.Args)
			v.EachHeld(resolve)
		}
	}
}
