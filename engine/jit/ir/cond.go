package ir

// Cond is a comparison of two values.
type Cond uint8

// The comparisons. The first six are in bytecode's order, and flipping the lowest bit negates any of them.
const (
	Eq Cond = iota
	Ne
	Lt
	Ge
	Gt
	Le
	Below
	AboveEq
	Above
	BelowEq
	// NoBits and SomeBits test the conjunction of the two values.
	NoBits
	SomeBits

	// OrUnordered makes a comparison of floating-point values hold if either is a NaN.
	OrUnordered Cond = 16
)

// Ordered is c without OrUnordered.
func (c Cond) Ordered() Cond { return c &^ OrUnordered }

// Negated holds of values of a type exactly when c does not.
func (c Cond) Negated(of Type) Cond {
	if of.IsFloat() {
		c ^= OrUnordered
	}
	return c ^ 1
}

// Swapped holds of (b, a) exactly when c holds of (a, b).
func (c Cond) Swapped() Cond {
	return c&OrUnordered | [...]Cond{Eq, Ne, Gt, Le, Lt, Ge, Above, BelowEq, Below, AboveEq, NoBits, SomeBits}[c.Ordered()]
}

func (c Cond) String() string {
	name := [...]string{"==", "!=", "<", ">=", ">", "<=", "u<", "u>=", "u>", "u<=", "!&", "&"}[c.Ordered()]
	if c&OrUnordered != 0 {
		name += "?"
	}
	return name
}
