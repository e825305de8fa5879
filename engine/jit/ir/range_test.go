package ir

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A random expression's value must lie in its Range, and survive Fold.
func TestRangesAndFoldingAreSound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	edges := []int64{0, 1, -1, 2, 7, 31, 32, 63, 255, 1 << 20, math.MaxInt32, math.MinInt32, math.MaxInt64, math.MinInt64}
	for range 30000 {
		f, typ := NewFunc(nil, nil, 0), Int+Type(random.IntN(2))
		exact := func(n int64) int64 { return f.Const(typ, n).Aux }
		params := map[*Value]int64{}
		var valueOf func(v *Value) int64
		valueOf = func(v *Value) int64 {
			switch v.Op {
			case Const:
				return v.Aux
			case Param:
				return params[v]
			case Neg:
				return exact(-valueOf(v.Args[0]))
			case Shl, Shr, Ushr:
				return exact(evaluate(v.Op, typ, valueOf(v.Args[0]), valueOf(v.Args[1])&(typ.width()-1)))
			}
			return exact(evaluate(v.Op, typ, valueOf(v.Args[0]), valueOf(v.Args[1])))
		}
		var grow func(depth int) *Value
		grow = func(depth int) *Value {
			if n := exact(edges[random.IntN(len(edges))]); depth == 0 && random.IntN(2) == 0 {
				return f.Const(typ, n)
			} else if depth == 0 {
				p := f.NewValue(Param, typ)
				params[p] = n
				return p
			}
			v := f.NewValue(Add+Op(random.IntN(int(Xor-Add+1))), typ, grow(depth-1), grow(random.IntN(depth)))
			if (v.Op == Div || v.Op == Rem) && valueOf(v.Args[1]) == 0 {
				return v.Args[0]
			}
			want, before := valueOf(v), v.Definition()
			v = f.Fold(v)
			if low, high := v.Range(); valueOf(v) != want || want < low || want > high {
				t.Fatalf("%s is %d, but became %s in [%d, %d]", before, want, v.Definition(), low, high)
			}
			return v
		}
		grow(4)
	}
}
