package heap

import (
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"actorjvm/heap/mem"
)

func underConcurrentCollectors(t *testing.T, test func(*testing.T, func() *mutator)) {
	t.Helper()
	for _, collector := range []Collector{CMS, G1} {
		t.Run(collector.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, func() *mutator {
				m := newMutator(t, Config{Max: 16 << 20, Young: 1 << 20, Collector: collector, Verify: true}, 0)
				m.lockstep = true
				return m
			})
		})
	}
}

// markAll promotes everything, starts a cycle, and lets the marker run out of work.
func (m *mutator) markAll() {
	m.collect(Request{Unload: true})
	m.catchUp()
}

func (m *mutator) catchUp() {
	for m.cycle != nil && m.cycle.stage != finished && m.cycle.step() {
	}
}

func (m *mutator) endCycle() {
	m.t.Helper()
	m.collect(Request{})
	if m.catchUp(); m.cycle.stage != finished || m.hasCompacted() {
		m.t.Fatal("the cycle has not ended by itself")
	}
}

func (m *mutator) hasCompacted() bool {
	return slices.ContainsFunc(m.cycles, func(c Cycle) bool { return c.Kind == Full })
}

func (m *mutator) drop(at int) { m.stack[at], m.held[at] = Null, nil }

// The marker is done, and has not met the object. Then the program reads it from somewhere weak, and puts it away.
func TestWhatIsReadWeaklyDuringMarkingSurvives(t *testing.T) {
	const target, reference, black, other = 0, 1, 2, 3
	objects := map[string]func(*mutator){
		"an instance": func(m *mutator) { m.make(target, m.pair, 0) },
		"a class":     func(m *mutator) { m.defineClass(target) },
	}
	reads := map[string]func(*mutator){
		"a reference": func(m *mutator) { m.load(target, m.stack[reference], m.held[reference], 0) },
		"a weak root": func(m *mutator) { m.stack[target], m.held[target] = m.Deref(m.watched[0]), m.watching[0] },
	}
	in := func(class func(*mutator) ClassID, length int32) func(*mutator) {
		return func(m *mutator) {
			m.make(other, class(m), length)
			m.store(m.stack[other], m.held[other], 0, target)
		}
	}
	places := map[string]func(*mutator){
		"nowhere":            func(*mutator) {},
		"the stack":          func(m *mutator) { m.stack[other], m.held[other] = m.stack[target], m.held[target] },
		"a scanned object":   func(m *mutator) { m.store(m.stack[black], m.held[black], 0, target) },
		"a static field":     func(m *mutator) { m.store(m.statics, m.static, 0, target) },
		"a root":             func(m *mutator) { m.setRoot(0, target) },
		"a young object":     in(func(m *mutator) ClassID { return m.pair }, 0),
		"a new large object": in(func(m *mutator) ClassID { return m.refs }, 55_000),
		"a new class": func(m *mutator) {
			m.defineClass(other)
			m.store(m.stack[other], m.held[other], 0, target)
		},
	}
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		for object, create := range objects {
			for source, read := range reads {
				for place, put := range places {
					m := start()
					create(m)
					m.make(other, m.ints, 10)
					m.store(m.stack[target], m.held[target], 0, other)
					m.make(black, m.pair, 0)
					m.make(reference, m.weak, 0)
					m.store(m.stack[reference], m.held[reference], 0, target)
					m.SetRoot(m.watched[0], m.stack[target])
					m.watching[0] = m.held[target]
					m.collect(Request{Full: true})
					m.cycles = nil
					m.drop(target)
					m.drop(other)

					m.markAll()
					read(m)
					put(m)
					m.drop(target)
					m.endCycle()
					m.compare()
					referent := *m.slot(m.stack[reference], referentField)
					if referent != m.Deref(m.watched[0]) || (referent == Null) != (place == "nowhere") {
						t.Errorf("%s read from %s and put in %s is now at %#x and %#x", object, source, place, referent, m.Deref(m.watched[0]))
					}
				}
			}
		}
	})
}

func TestACycleUnloadsTheClassesThatHaveNoInstances(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		m := start()
		var classes [3]*shadow
		for i := range classes {
			m.defineClass(0)
			classes[i] = m.held[0]
			// Each class is held by an instance in its own static field, as a singleton's is.
			m.instantiate(1, classes[i])
			m.store(m.stack[0], classes[i], 0, 1)
		}
		m.drop(0)
		m.markAll()
		m.instantiate(2, classes[1])
		// A change next to a dead class must not keep it.
		m.store(classes[1].pinnedAt, classes[1], 1, 2)
		m.endCycle()
		m.compare()
		for i, class := range classes {
			if dead := m.Layout(class.instances).Group.Dead(); dead != (i == 0) {
				t.Errorf("class %d is dead: %t", i, dead)
			}
		}
	})
}

func TestAChangeBesideAWeakReferenceDoesNotKeepItsReferent(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		m := start()
		m.make(0, m.weak, 0)
		m.make(1, m.pair, 0)
		m.store(m.stack[0], m.held[0], 0, 1)
		m.collect(Request{Full: true})
		m.cycles = nil
		m.drop(1)
		m.markAll()
		m.Remember(m.Field(m.stack[0], referentField))
		if m.endCycle(); *m.slot(m.stack[0], referentField) != Null {
			t.Error("the referent is still there")
		}
	})
}

// softCache is an array of soft references to arrays of 8 KB, in the first slot of the stack.
type softCache struct {
	*mutator
	class ClassID
}

const timestampField Offset = 24

func newSoftCache(m *mutator, entries int32) softCache {
	clock := m.NewPinned(nil, 3, nil)
	m.InitArray(clock, m.ints, 2)
	m.SetSoftFields(timestampField, m.Field(clock, ArrayBase))
	m.make(0, m.refs, entries)
	return softCache{m, m.DefineClass(Layout{Strength: Soft, Size: 4, Refs: []Offset{referentField, nextField, discoveredField}})}
}

func (c softCache) put(key int) {
	c.make(1, c.ints, 2048)
	c.make(2, c.class, 0)
	c.StoreRef(c.Field(c.stack[2], referentField), c.stack[1])
	c.store(c.stack[0], c.held[0], key, 2)
	c.drop(1)
	c.drop(2)
	c.get(key)
}

func (c softCache) get(key int) bool {
	r := c.elements(c.stack[0])[key]
	*mem.At[softTime](c.Field(r, timestampField)) = *c.soft.published
	return *c.slot(r, referentField) != Null
}

func TestACycleClearsSoftReferencesThatHaveLainUnused(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		for _, idle := range []time.Duration{5 * time.Second, 20 * time.Second} {
			cache := newSoftCache(start(), 2)
			cache.put(0)
			cache.put(1)
			cache.soft.started = cache.soft.started.Add(-idle)
			cache.collect(Request{})
			cache.get(0)
			cache.markAll()
			cache.endCycle()
			// The heap has 16 MiB free.
			if used, unused := cache.get(0), cache.get(1); !used || unused != (idle < 16*time.Second) {
				t.Errorf("after %v, the used one is kept: %t, and the other: %t", idle, used, unused)
			}
		}
	})
}

func TestASoftCacheGivesWayWithoutCompaction(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		const entries = 8000 // four times the heap
		cache := newSoftCache(start(), entries)
		for key := range entries {
			cache.put(key)
			if cache.catchUp(); !cache.get(0) {
				t.Fatal("the entry that is always in use has been cleared")
			}
		}
		if cache.hasCompacted() || cache.get(1) {
			t.Errorf("compacted: %t; the oldest entry is kept: %t", cache.hasCompacted(), cache.get(1))
		}
	})
}

func TestAnAllocationWaitsForACycleThatIsBehind(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		const large = 6 << 20
		m := start()
		m.make(0, m.ints, large/4)
		m.collect(Request{Full: true})
		m.make(0, m.ints, large/4)
		m.drop(0)
		m.cycles, m.lockstep = nil, false
		need, stalls := WordsFor(large), 0
		for range 3 {
			if _, granted := m.Allocate(need, 0); granted {
				break
			}
			m.Collect(Request{Need: need, Patient: true}, m, func(c Cycle) { m.cycles = append(m.cycles, c) })
			if wait := m.Stall(need); wait != nil {
				stalls++
				m.Continue(func(ConcurrentPhase) {})
				wait()
			}
		}
		if stalls == 0 || m.hasCompacted() || !slices.ContainsFunc(m.cycles, func(c Cycle) bool { return c.Kind == Remark }) || m.old.used() > 2*large {
			t.Errorf("%d stalls and %+v left %d bytes in use", stalls, m.cycles, m.old.used())
		}
	})
}

func TestHushedWorkWaitsForThePauseToEnd(t *testing.T) {
	for _, end := range []func(*Heap){(*Heap).Halt, func(h *Heap) { h.Continue(func(ConcurrentPhase) {}) }} {
		synctest.Test(t, func(t *testing.T) {
			m := newMutator(t, Config{Max: 16 << 20, Young: 1 << 20, Collector: G1}, 0)
			m.lockstep = true
			m.collect(Request{Unload: true})
			m.continued = m.Collections()
			cycle := m.cycle
			m.Hush()
			var stepped atomic.Bool
			go func() {
				cycle.stepAfter(m.Collections(), func(ConcurrentPhase) {})
				stepped.Store(true)
			}()
			if synctest.Wait(); stepped.Load() {
				t.Error("the work went on")
			}
			m.news = nil
			end(m.Heap)
			if synctest.Wait(); !stepped.Load() {
				t.Error("the work still waits")
			}
		})
	}
}

func TestOnlyATopFarBeyondTheCeilingForcesACompaction(t *testing.T) {
	underConcurrentCollectors(t, func(t *testing.T, start func() *mutator) {
		for _, beyond := range []int{256 << 10, 1 << 20} {
			m := start()
			m.make(0, m.ints, 2<<20/4)
			m.old.ceiling = m.old.top - Ref(WordsFor(beyond))
			if m.collect(Request{}); m.hasCompacted() != (beyond > m.oldSlack()) {
				t.Errorf("%d bytes beyond, it compacted: %t", beyond, m.hasCompacted())
			}
		}
	})
}

func TestALargeObjectsPagesAreAskedForOnce(t *testing.T) {
	m := newMutator(t, Config{Max: 256 << 20, Young: 1 << 20, Collector: G1}, 0)
	large := WordsFor(8 << 20)
	pageIn := m.PagingFor(large)
	if pageIn == nil || m.PagingFor(large) != nil || m.PagingFor(100) != nil || m.PagingFor(mostPagedAhead+1) != nil {
		t.Fatal("not just the first large object has pages to fault in")
	}
	pageIn()
	if m.make(0, m.ints, 2<<20-8); m.stack[0]+Ref(large) > m.old.populated {
		t.Errorf("the object is at %#x, and the pages end at %#x", m.stack[0], m.old.populated)
	}
}
