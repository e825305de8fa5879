package ir

import (
	"math"

	"actorjvm/heap"
)

func kindRange(kind byte) (low, high int64) {
	switch kind {
	case 'Z':
		return 0, math.MaxUint8
	case 'B':
		return math.MinInt8, math.MaxInt8
	case 'C':
		return 0, math.MaxUint16
	case 'S':
		return math.MinInt16, math.MaxInt16
	case 'J':
		return math.MinInt64, math.MaxInt64
	}
	return math.MinInt32, math.MaxInt32
}

// IsWithin reports whether an integer is certainly in [low, high].
func (v *Value) IsWithin(low, high int64) bool {
	least, most := v.Range()
	return least >= low && most <= high
}

// Range bounds an integer by the way it is computed, whatever path leads to it.
func (v *Value) Range() (low, high int64) { return v.rangeTo(4) }

func (v *Value) rangeTo(depth int) (low, high int64) {
	v = v.Current()
	least, most := kindRange("IIJIII"[v.Type])
	switch {
	case v.Op == Const:
		return v.Aux, v.Aux
	case v.NotNegative:
		return 0, most
	case v.Op == Length:
		return 0, heap.MaxArrayLength
	case v.Op == Load || v.Op == Narrow:
		return kindRange(v.Kind)
	case v.Op >= LeadingZeros && v.Op <= BitCount:
		return 0, 64
	case depth == 0 || len(v.Args) == 0 || v.Op == Phi || v.Args[0].Type.IsFloat():
		return least, most
	case v.Op == Select:
		aLow, aHigh := v.Args[2].rangeTo(depth - 1)
		bLow, bHigh := v.Args[3].rangeTo(depth - 1)
		return min(aLow, bLow), max(aHigh, bHigh)
	case v.Op != Convert && (v.Op < Add || v.Op > And):
		return least, most
	}
	low, high = v.Args[0].rangeTo(depth - 1)
	var bLow, bHigh int64
	if v.Op != Convert {
		bLow, bHigh = v.Args[1].rangeTo(depth - 1)
	}
	small := min(low, bLow) >= math.MinInt32 && max(high, bHigh) <= math.MaxInt32
	shift := bLow & (v.Type.width() - 1)
	switch {
	case v.Op == Convert:
	case v.Op == And && low >= 0 && bLow >= 0:
		low, high = 0, min(high, bHigh)
	case v.Op == And && bLow >= 0:
		low, high = 0, bHigh
	case v.Op == And && low >= 0:
		low = 0
	case v.Op == Add && small:
		low, high = low+bLow, high+bHigh
	case v.Op == Rem && bLow > 0 && low >= 0:
		low, high = 0, bHigh-1
	case v.Op == Rem && bLow > 0:
		low, high = 1-bHigh, bHigh-1
	case bLow != bHigh:
		return least, most
	case v.Op == Div && bLow > 0:
		low, high = low/bLow, high/bLow
	case v.Op == Shr, v.Op == Ushr && low >= 0:
		low, high = low>>shift, high>>shift
	case v.Op == Ushr && shift > 0:
		low, high = 0, most>>(shift-1)
	case v.Op == Shl && small && shift < 31:
		low, high = low<<shift, high<<shift
	default:
		return least, most
	}
	if low < least || high > most {
		return least, most
	}
	return low, high
}
