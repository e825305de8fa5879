package ir

// VectorPlan is a loop body that VectorLoop runs for several turns at once.
//
// The operation's first argument is how many turns it may take at most, and it gives how many it has taken.
// It may take none, and so it does if two streams turn out to overlap.
//
// Every vector has one lane for each turn. So the widest lanes fill a register, and narrower ones a part of it.
type VectorPlan struct {
	// Downwards makes the streams' addresses fall. A vector's last lane is then the earliest turn.
	Downwards  bool
	Steps      []VectorStep
	Streams    []VectorStream
	Reductions []VectorReduction
}

// LaneShift is the Shift of the widest lanes.
func (p *VectorPlan) LaneShift() (shift uint8) {
	for _, step := range p.Steps {
		shift = max(shift, step.Shift)
	}
	return shift
}

// VectorStep is one operation on whole vectors. Most are the arithmetic of their Op, and these are not:
//
//   - Load and Store use stream Aux.
//   - Param is argument Aux in every lane. Phi is the same in the first turn's, and grows by Stride with each turn.
//   - Convert between integers widens lanes, or halves them. Otherwise it converts From a type by Java's rules.
//   - A shift with one input is by Aux. In lanes of bytes it moves pairs of them.
//   - Compare gives all ones where an ordered Cond holds. For integers, that is Eq or Gt.
//   - Select takes such a mask, the value for its ones, and that for its zeros.
//   - MulHigh takes a second input whose lanes are all alike.
//   - A count of bits is as wide as its input.
type VectorStep struct {
	Op         Op
	Type, From Type
	// Shift is the base-2 logarithm of a lane's size in bytes.
	Shift       uint8
	Cond        Cond
	Unsigned    bool  // of a widening
	Inputs      []int // earlier steps
	Aux, Stride int64
}

// VectorStream is consecutive elements. The first turn's lies argument Offset bytes into the object in argument Object.
type VectorStream struct {
	Object, Offset int
	Shift          uint8
	// Raw and Absolute are as in Access.
	Raw, Absolute bool
}

// VectorReduction folds its step's one input into a value that starts as argument Start. Outcome gives the result.
type VectorReduction struct {
	VectorStep
	Start int
	// Factor multiplies the value before each addition, as hash codes do. It is 1 for a plain sum.
	Factor int32
}
