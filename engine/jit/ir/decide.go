package ir

// Decide simplifies the comparison of a Guard, Branch or Select in place, and gives its outcome if that is certain.
func (f *Func) Decide(v *Value) (holds, known bool) {
	if v.Args[0].Floats() && !v.Args[1].Floats() {
		v.Cond, v.Args[0], v.Args[1] = v.Cond.Swapped(), v.Args[1], v.Args[0]
	}
	a, b := v.Args[0], v.Args[1]
	switch {
	case a.Type.IsFloat() || v.Cond >= NoBits:
		return false, false
	case a.Op == Compare && b.Is(0) && v.Cond <= Le:
		if a.Args[0].Type.IsFloat() && holdsOf(v.Cond, a.Aux, 0) {
			v.Cond |= OrUnordered
		}
		v.Args[0], v.Args[1] = a.Args[0].Current(), a.Args[1].Current()
		return f.Decide(v)
	case a.Op == Select && b.IsConst() && a.Args[2].IsConst() && a.Args[3].IsConst() && a.Type != Ref:
		first, second := holdsOf(v.Cond, a.Args[2].Aux, b.Aux), holdsOf(v.Cond, a.Args[3].Aux, b.Aux)
		if first == second {
			return first, true
		}
		if v.Cond, v.Args[0], v.Args[1] = a.Cond, a.Args[0].Current(), a.Args[1].Current(); second {
			v.Cond = a.Cond.Negated(v.Args[0].Type)
		}
		return f.Decide(v)
	case a == b:
		return holdsOf(v.Cond, 0, 0), true
	case a.Type == Ref:
		return v.Cond == Ne, AreDistinct(a, b)
	}
	aLow, aHigh := a.Range()
	bLow, bHigh := b.Range()
	switch {
	case a.IsConst() && b.IsConst():
		return holdsOf(v.Cond, a.Aux, b.Aux), true
	case v.Cond >= Below && (aLow < 0 || bLow < 0):
		return false, false
	case v.Cond <= Ne:
		return v.Cond == Ne, aHigh < bLow || bHigh < aLow
	}
	holds = holdsOf(v.Cond, aHigh, bLow)
	return holds, holds == holdsOf(v.Cond, aLow, bHigh)
}

// AreDistinct reports whether two references certainly differ.
func AreDistinct(a, b *Value) bool { return a != b && (excludes(a, b) || excludes(b, a)) }

func excludes(a, b *Value) bool {
	fresh := func(v *Value) bool { return v.Op == New || v.Op == NewArray || v.Op == Virtual }
	return a.NonNull && b.Is(0) || a.Floats() && b.Floats() || fresh(a) && (fresh(b) || b.Floats() || b.Op == Param)
}

// holdsOf compares constants. Sign extension keeps the unsigned order of ints.
func holdsOf(c Cond, a, b int64) bool {
	var holds bool
	switch c &^ 1 {
	case Eq:
		holds = a == b
	case Lt:
		holds = a < b
	case Gt:
		holds = a > b
	case Below:
		holds = uint64(a) < uint64(b)
	case Above:
		holds = uint64(a) > uint64(b)
	}
	return holds != (c&1 != 0)
}
