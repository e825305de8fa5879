package heap

import (
	"slices"
	"testing"
	"time"
)

func underEachCollector(t *testing.T, test func(*testing.T, Collector)) {
	t.Helper()
	for _, collector := range []Collector{Serial, Parallel, CMS, G1} {
		t.Run(collector.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, collector)
		})
	}
}

func TestARandomProgramKeepsItsGraph(t *testing.T) {
	underEachCollector(t, func(t *testing.T, collector Collector) {
		var cycles []Cycle
		for seed, config := range []Config{
			{Max: 16 << 20, Young: 512 << 10},
			{Max: 16 << 20, Tuning: Tuning{MaxTenuring: new(0), PauseTarget: time.Microsecond}},
			{Max: 12 << 20, Tuning: Tuning{Pretenure: 100, SurvivorRatio: 1}},
			{Max: 16 << 20, Young: 1 << 20, CollectEvery: 3000},
		} {
			config.Collector, config.Workers, config.Verify = collector, 3, true
			m := newMutator(t, config, *firstSeed+uint64(seed))
			for _, m.lockstep = range []bool{true, false} {
				m.run(300_000)
				m.collect(Request{Full: true})
				m.compare()
			}
			cycles = append(cycles, m.cycles...)
		}
		// The programs must have met each part of the collector.
		for _, kind := range map[Collector][]Kind{
			Serial: {Young}, Parallel: {Young}, CMS: {Young, InitialMark, Remark}, G1: {Young, ConcurrentStart, Remark, Mixed},
		}[collector] {
			if !slices.ContainsFunc(cycles, func(c Cycle) bool { return c.Kind == kind }) {
				t.Errorf("no collection was of kind %d", kind)
			}
		}
		for _, full := range []bool{false, true} {
			shared := slices.ContainsFunc(cycles, func(c Cycle) bool { return (c.Kind == Full) == full && c.Workers == 3 })
			if shared == (collector == Serial) {
				t.Errorf("collections that were full (%t) had three workers: %t", full, shared)
			}
		}
	})
}

// push puts a new array of so many bytes on the list in the first slot of the stack.
func (m *mutator) push(bytes int) bool {
	if !m.make(1, m.ints, int32(bytes/4)) || !m.make(2, m.pair, 0) {
		return false
	}
	m.store(m.stack[2], m.held[2], 0, 0)
	m.store(m.stack[2], m.held[2], 1, 1)
	m.stack[0], m.held[0] = m.stack[2], m.held[2]
	return true
}

func (m *mutator) dropAll() {
	clear(m.stack[:])
	clear(m.held[:])
}

func TestTheHeapFillsToItsLimitAndRecovers(t *testing.T) {
	underEachCollector(t, func(t *testing.T, collector Collector) {
		const limit = 8 << 20
		m := newMutator(t, Config{Max: limit, Collector: collector, Verify: true}, 0)
		for _, size := range []int{200, 5000, 70_000, 300_000} {
			held := 0
			for m.push(size) {
				held += size + 32
			}
			if held < limit*9/10 || held > limit+oldBufferWords*WordSize {
				t.Errorf("it held %d bytes in arrays of %d", held, size)
			}
			m.compare()
			m.dropAll()
		}
	})
}

func TestTheHeapGrowsAndShrinks(t *testing.T) {
	underEachCollector(t, func(t *testing.T, collector Collector) {
		m := newMutator(t, Config{Max: 512 << 20, Young: 4 << 20, Collector: collector}, 0)
		for range 400 {
			m.push(200 << 10)
		}
		grown, touched := m.Usage().Total().Capacity, m.old.touched
		m.dropAll()
		m.collect(Request{Full: true})
		if shrunk := m.Usage().Total().Capacity; grown < 80_000<<10 || shrunk > 40<<20 || m.old.touched >= touched {
			t.Errorf("the capacity went from %d to %d, and the pages in use from %#x to %#x", grown, shrunk, touched, m.old.touched)
		}
	})
}

func TestTheGenerationsShareTheHeapsPages(t *testing.T) {
	const size = 192 << 20
	for _, collector := range []Collector{CMS, G1} {
		m := newMutator(t, Config{Max: size, Initial: size, Collector: collector, Tuning: Tuning{PauseTarget: time.Hour}}, 0)
		m.lockstep = true
		fillEden := func() {
			m.sizing.young = m.sizing.youngMax
			m.collect(Request{})
			for m.eden.free() > 1<<20 {
				m.Allocate(1, WordsFor(1<<20))
			}
		}
		young := func() int { return m.eden.resident() + m.from.resident() + m.to.resident() }
		if fillEden(); young() < size/4 {
			t.Errorf("%s: beside an empty Old, the young generation has only %d bytes", collector.Name(), young())
		}
		for range 22 {
			m.push(8 << 20)
		}
		m.dropAll()
		for range 3 {
			if total := young() + m.old.resident(); total > size+firstYoung+3*hugePage {
				t.Errorf("%s: the generations have %d bytes of pages", collector.Name(), total)
			}
			m.collect(Request{Unload: true})
			for m.cycle != nil {
				m.cycle.step()
				m.collect(Request{})
			}
			fillEden()
		}
		if young() < size/4 {
			t.Errorf("%s: once Old is empty again, the young generation has only %d bytes", collector.Name(), young())
		}
	}
}

func TestConcurrentCollectorsFreeOldWithoutCompacting(t *testing.T) {
	for _, collector := range []Collector{CMS, G1} {
		for _, size := range []int{1000, 600 << 10} {
			m := newMutator(t, Config{Max: 16 << 20, Young: 1 << 20, Collector: collector, Tuning: Tuning{MaxTenuring: new(0)}}, 0)
			m.lockstep = true
			for allocated := 0; allocated < 64<<20; allocated += size {
				if allocated%(2<<20) < size {
					m.dropAll()
				}
				m.push(size)
				for m.cycle != nil && m.cycle.step() {
				}
			}
			if slices.ContainsFunc(m.cycles, func(c Cycle) bool { return c.Kind == Full }) {
				t.Errorf("%s compacted for arrays of %d bytes", collector.Name(), size)
			}
		}
	}
}

func TestKnobsShapeTheGenerations(t *testing.T) {
	underEachCollector(t, func(t *testing.T, collector Collector) {
		const size = 60 << 20
		for _, test := range []struct {
			young          int
			tuning         Tuning
			eden, survivor int
		}{
			{10 << 20, Tuning{}, 8 << 20, 1 << 20},
			{10 << 20, Tuning{SurvivorRatio: 3}, 6 << 20, 2 << 20},
			{0, Tuning{NewRatio: 2}, 16 << 20, 2 << 20},
		} {
			m := newMutator(t, Config{Max: size, Initial: size, Young: test.young, Collector: collector, Tuning: test.tuning}, 0)
			m.collect(Request{})
			if u := m.Usage(); u.Eden.Capacity != test.eden || u.Survivor.Capacity != test.survivor {
				t.Errorf("%+v gives %+v", test, u)
			}
		}
	})
}

func TestKnobsDecideWhereObjectsLive(t *testing.T) {
	underEachCollector(t, func(t *testing.T, collector Collector) {
		for _, limit := range []int{0, 3, MaxAge} {
			m := newMutator(t, Config{Max: 64 << 20, Collector: collector, Tuning: Tuning{MaxTenuring: &limit}}, 0)
			for m.make(0, m.pair, 0); m.IsYoung(m.stack[0]); {
				m.collect(Request{})
			}
			if len(m.cycles) != limit+1 {
				t.Errorf("with a threshold of %d, collection %d promoted the object", limit, len(m.cycles))
			}
		}

		m := newMutator(t, Config{Max: 64 << 20, Collector: collector, Tuning: Tuning{Pretenure: 1000}}, 0)
		m.make(0, m.ints, 200)
		if m.make(1, m.ints, 250); !m.IsYoung(m.stack[0]) || m.IsYoung(m.stack[1]) {
			t.Error("not just the larger array was pretenured")
		}

		m = newMutator(t, Config{Max: 64 << 20, Collector: collector, Tuning: Tuning{NoTLAB: true}}, 0)
		if m.make(0, m.pair, 0); m.Usage().Eden.Used != 16 {
			t.Errorf("without TLABs, one object took %d bytes", m.Usage().Eden.Used)
		}
	})
}

func TestThePredictorSizesEdenToTheTarget(t *testing.T) {
	const target, nanosPerByte = 5 * time.Millisecond, 2
	p, eden := newPredictor(target), 1<<20
	for _, survival := range []float64{0.5, 0.8, 0.2} {
		var took time.Duration
		for range 100 {
			work := int(survival * float64(eden))
			took = time.Duration(work * nanosPerByte)
			p.observe(took, 100*time.Millisecond, &evacuated{work: work}, eden)
			eden = p.young(false)
		}
		if took > target || took < target/4 {
			t.Errorf("with a survival rate of %v, pauses settle at %v", survival, took)
		}
	}
}

func TestThePredictorRemembersABurstThatMissedTheTarget(t *testing.T) {
	const eden = 64 << 20
	p := newPredictor(5 * time.Millisecond)
	p.observe(20*time.Millisecond, time.Second, &evacuated{work: eden}, eden)
	for range 500 {
		p.observe(time.Microsecond, time.Second, &evacuated{}, eden)
	}
	if young := p.young(false); young > eden/8 {
		t.Errorf("the young generation may have %d bytes again", young)
	}
}

func TestHelpersAreCalledWhileTheyHelp(t *testing.T) {
	var p helperPolicy
	for _, together := range []float64{0.5, 3, 0.25, 0.95} {
		called := 0
		for range 2000 {
			cost := 1.0
			if p.callsHelpers() {
				cost, called = together, called+1
			}
			p.observe(cost)
		}
		if helps := together <= 0.5; helps && called < 1700 || !helps && called > 300 {
			t.Errorf("helpers that take %v of the time were called in %d pauses of 2000", together, called)
		}
	}
}

func TestManyStacksBringAPauseForward(t *testing.T) {
	for _, test := range []struct {
		collector Collector
		stacks    int
		ran       time.Duration
		pause     bool
	}{{G1, 1000, time.Minute, true}, {G1, 50, time.Minute, false}, {G1, 1000, -time.Minute, false}, {Parallel, 1000, time.Minute, false}} {
		m := newMutator(t, Config{Max: 64 << 20, Collector: test.collector}, 0)
		m.sizing.lastEnd = time.Now().Add(-test.ran)
		for range test.stacks {
			m.NoteStack()
		}
		if m.make(0, m.pair, 0); (len(m.cycles) > 0) != test.pause {
			t.Errorf("%+v made %d collections", test, len(m.cycles))
		}
	}
}
