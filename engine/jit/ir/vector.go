package ir

// VectorPlan is a loop body that VectorLoop runs on several elements at once.
//
// The operation's first argument is the counter, and its second how many elements it may take at most.
// It gives the counter's new value. It may do nothing, and so it does if two streams turn out to overlap.
type VectorPlan struct {
	// LaneShift is the base-2 logarithm of a lane's size in bytes.
	LaneShift uint8
	// Downwards makes the counter fall. It is then the index of a vector's last lane.
	Downwards  bool
	Steps      []VectorStep
	Streams    []VectorStream
	Reductions []VectorReduction
}

// VectorStep is one operation on whole vectors. X, Y and Z are earlier steps.
type VectorStep struct {
	// Op is Load or Store (of X) on stream Aux, Param for argument Aux in every lane, Phi for the counter,
	// Select with Cond Lt for the smaller or Gt for the larger, a shift by Aux, or other arithmetic.
	// A Load of a Double converts ints. In lanes of bytes, a shift moves pairs of them.
	Op      Op
	Type    Type
	Cond    Cond
	X, Y, Z int
	Aux     int64
}

// VectorStream is the elements of argument Array, from the counter plus argument Offset.
type VectorStream struct {
	Array, Offset int
	Kind          byte
}

// VectorReduction folds step Input into a value that starts as argument Start. Outcome gives the result.
type VectorReduction struct {
	VectorStep
	Start, Input int
	// Factor multiplies the value before each addition, as hash codes do. It is 1 for a plain sum.
	Factor int32
}

// The most that a plan may use.
const (
	MaxStreams = 8
	// MaxVectors counts the steps that give a value, and two for each reduction.
	MaxVectors = 14
)
