package heap

import (
	"fmt"
	"testing"
	"time"
)

// tree builds a tree of pairs with no shadows. Eden must have room for it.
func (m *mutator) tree(depth int) Ref {
	left, right := Null, Null
	if depth > 1 {
		left, right = m.tree(depth-1), m.tree(depth-1)
	}
	r := m.room(2)
	m.InitInstance(r, m.pair)
	*m.slot(r, referentField), *m.slot(r, nextField) = left, right
	return r
}

// BenchmarkYoungPause promotes a tree beside old generations of different sizes, and reports the shortest pause.
func BenchmarkYoungPause(b *testing.B) {
	const depth = 17
	for _, test := range []struct{ workers, oldMiB int }{{1, 50}, {2, 50}, {1, 500}} {
		b.Run(fmt.Sprintf("workers=%d/old=%dMiB", test.workers, test.oldMiB), func(b *testing.B) {
			tuning := Tuning{Workers: test.workers, MaxTenuring: new(0)}
			m := newMutator(b, Config{Max: 2 << 30, Initial: 2 << 30, Young: 8 << 20, Collector: CMS, Tuning: tuning}, 0)
			m.stack[1] = m.room(WordsFor(test.oldMiB << 20))
			m.InitArray(m.stack[1], m.ints, int32(test.oldMiB<<20-int(ArrayBase))/4)
			shortest := time.Hour
			for b.Loop() {
				m.stack[0] = m.tree(depth)
				m.collect(Request{})
				if last := m.cycles[len(m.cycles)-1]; last.Kind == Young {
					shortest = min(shortest, last.Duration)
				}
			}
			b.ReportMetric(float64(shortest)/(1<<depth), "pause-ns/object")
		})
	}
}
