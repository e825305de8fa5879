package heap

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"actorjvm/heap/mem"
)

var firstSeed = flag.Uint64("seed", 0, "the seed of the first random program")

// shadow is an object as it ought to be. Its id is the object's identity hash, and fills its primitive elements.
type shadow struct {
	id     int32
	class  ClassID
	length int32
	edges  []*shadow
	// A mirror of a class that can be unloaded has a place and the id of its instances, and these have the mirror.
	pinnedAt  Ref
	instances ClassID
	mirror    *shadow
}

// The fields of the mutator's references. Its other instances have two references at the same places.
const (
	referentField Offset = 8 + RefSize*iota
	nextField
	discoveredField
)

// mutator is a random program that does all it does twice: in a heap, and in a graph of shadows.
type mutator struct {
	*Heap
	t      testing.TB
	random *rand.Rand
	tlab   TLAB
	lastID int32

	pair, refs, ints, weak ClassID

	stack    [24]Ref
	held     [24]*shadow
	statics  Ref // a pinned array, whose elements are the long-lived trees
	static   *shadow
	watched  [16]Root // weak
	watching [16]*shadow
	rooted   [8]Root
	rooting  [8]*shadow

	// lockstep has the mutator take the concurrent steps itself, so that a seed fixes how the two interleave.
	lockstep bool
	cycles   []Cycle
}

func newMutator(t testing.TB, config Config, seed uint64) *mutator {
	t.Helper()
	h, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	m := &mutator{Heap: h, t: t, random: rand.New(rand.NewPCG(seed, 0))}
	h.SetReferenceFields(referentField, nextField, discoveredField)
	m.pair = h.DefineClass(Layout{Size: 2, Refs: []Offset{referentField, nextField}})
	m.refs = h.DefineClass(Layout{Shape: RefArray, ElementShift: 2})
	m.ints = h.DefineClass(Layout{Shape: PrimitiveArray, ElementShift: 2})
	m.weak = h.DefineClass(Layout{Strength: Weak, Size: 3, Refs: []Offset{referentField, nextField, discoveredField}})

	const statics = 6000
	m.static = &shadow{class: m.ints, edges: make([]*shadow, statics)}
	var extra []Offset
	for i := range int32(statics) {
		extra = append(extra, ElementOffset(i, 2))
	}
	m.statics = h.NewPinned(nil, ArrayWords(statics, 2), extra)
	h.InitInstance(m.statics, m.ints)
	for i := range m.watched {
		m.watched[i] = h.NewWeakRoot(Null)
	}
	for i := range m.rooted {
		m.rooted[i] = h.NewRoot(Null)
	}
	return m
}

func (m *mutator) VisitChangedRoots(_ bool, _, queue func(*Ref)) { m.VisitRoots(queue) }

func (m *mutator) VisitRoots(visit func(*Ref)) {
	m.tlab = TLAB{}
	for i := range m.stack {
		visit(&m.stack[i])
	}
}

func (m *mutator) collect(request Request) bool {
	fits := m.Collect(request, m, func(c Cycle) { m.cycles = append(m.cycles, c) })
	if !m.lockstep {
		m.Continue(func(ConcurrentPhase) {})
	}
	for r := m.Deref(m.PendingReferences()); r != Null; {
		if *m.slot(r, referentField) != Null {
			m.t.Fatal("a queued reference still has its referent")
		}
		next := *m.slot(r, discoveredField)
		m.StoreRef(m.Field(r, discoveredField), Null)
		r = next
	}
	m.SetRoot(m.PendingReferences(), Null)
	return fits
}

func (m *mutator) room(size Words) Ref {
	for {
		if r := m.tlab.Take(size); r != Null {
			return r
		}
		if chunk, granted := m.Allocate(size, 512); granted {
			m.tlab = m.Zeroed(chunk)
		} else if !m.collect(Request{Need: size}) {
			return Null
		}
	}
}

// make allocates into a slot of the stack, and reports whether there was room.
func (m *mutator) make(at int, class ClassID, length int32) bool {
	l := m.Layout(class)
	size := l.Size
	if l.Shape != Instance {
		size = ArrayWords(length, 2)
	}
	r := m.room(size)
	if r == Null {
		return false
	}
	if slices.ContainsFunc(mem.Slice[uint64](m.Addr(r), int(size)), func(word uint64) bool { return word != 0 }) {
		m.t.Fatal("new memory is not zero")
	}
	m.lastID++
	s := &shadow{id: m.lastID, class: class, length: length}
	switch m.InitInstance(r, class); class {
	case m.pair:
		s.edges = make([]*shadow, 2)
	case m.weak:
		s.edges = make([]*shadow, 1)
	case m.refs:
		m.InitArray(r, class, length)
		s.edges = make([]*shadow, length)
	case m.ints:
		m.InitArray(r, class, length)
		for i := range m.numbers(r) {
			m.numbers(r)[i] = s.id
		}
	}
	m.OfferHash(r, s.id)
	m.stack[at], m.held[at] = r, s
	return true
}

// defineClass puts the mirror of a new class, which is a group by itself, in a slot of the stack. It looks like a pair.
func (m *mutator) defineClass(at int) {
	g := m.NewGroup()
	m.lastID++
	s := &shadow{id: m.lastID, class: m.pair, edges: make([]*shadow, 2), pinnedAt: m.NewPinned(g, 2, nil)}
	s.instances = m.DefineClass(Layout{Size: 2, Group: g})
	m.InitInstance(s.pinnedAt, m.pair)
	m.OfferHash(s.pinnedAt, s.id)
	m.stack[at], m.held[at] = s.pinnedAt, s
}

// instantiate makes an object that alone may keep its class.
func (m *mutator) instantiate(at int, mirror *shadow) {
	m.stack[at], m.held[at] = mirror.pinnedAt, mirror
	m.make(at, mirror.instances, 0)
	m.held[at].mirror = mirror
}

func (m *mutator) setRoot(i, from int) {
	m.SetRoot(m.rooted[i], m.stack[from])
	m.rooting[i] = m.held[from]
}

func (m *mutator) numbers(r Ref) []int32 {
	return mem.Slice[int32](m.Field(r, ArrayBase), int(m.Length(r)))
}

func (m *mutator) edge(r Ref, s *shadow, i int) mem.Addr {
	if s.class == m.pair || s.class == m.weak {
		return m.Field(r, referentField+Offset(i)*RefSize)
	}
	return m.Field(r, ElementOffset(int32(i), 2))
}

func (m *mutator) store(r Ref, s *shadow, i, from int) {
	m.StoreRef(m.edge(r, s, i), m.stack[from])
	s.edges[i] = m.held[from]
}

// load keeps the shadow out of it where a weak reference has been cleared.
func (m *mutator) load(to int, r Ref, s *shadow, i int) {
	m.stack[to], m.held[to] = *mem.At[Ref](m.edge(r, s, i)), s.edges[i]
	if s.class == m.weak && m.stack[to] == Null {
		m.held[to] = nil
	}
}

func (m *mutator) allocate(at int) {
	class, length := m.pair, int32(0)
	switch n := m.random.IntN(4000); {
	case n == 0:
		class, length = m.ints, 60_000+m.random.Int32N(60_000)
	case n == 1:
		class, length = m.refs, m.random.Int32N(40_000)
	case n < 1000:
		class, length = m.ints, m.random.Int32N(300)
	case n < 1500:
		class, length = m.refs, m.random.Int32N(12)
	case n < 1700:
		class = m.weak
	}
	if !m.make(at, class, length) {
		m.t.Fatalf("out of memory with %+v", m.Usage())
	}
	for i := range min(len(m.held[at].edges), 2) {
		if from := m.random.IntN(2 * len(m.stack)); from < len(m.stack) {
			m.store(m.stack[at], m.held[at], i, from)
		}
	}
}

func (m *mutator) step() {
	if c := m.cycle; m.lockstep && c != nil && c.stage != finished && m.random.IntN(400) == 0 {
		c.step()
	}
	a, b := m.random.IntN(len(m.stack)), m.random.IntN(len(m.stack))
	r, s := m.stack[a], m.held[a]
	switch op := m.random.IntN(100); {
	case op < 40:
		m.allocate(a)
	case op < 45:
		m.store(m.statics, m.static, m.random.IntN(len(m.static.edges)), a)
	case op < 50:
		m.load(a, m.statics, m.static, m.random.IntN(len(m.static.edges)))
	case op < 54:
		m.stack[a], m.held[a] = Null, nil
	case op == 54:
		i := b % len(m.watched)
		m.SetRoot(m.watched[i], r)
		m.watching[i] = s
	case op == 55:
		if i := b % len(m.watched); m.Deref(m.watched[i]) != Null {
			m.stack[a], m.held[a] = m.Deref(m.watched[i]), m.watching[i]
		}
	case op == 56 && b < len(m.rooted):
		m.setRoot(b, a)
	case op == 56:
		m.stack[a], m.held[a] = m.Deref(m.rooted[b%len(m.rooted)]), m.rooting[b%len(m.rooted)]
	case op == 57 && b < 8:
		m.defineClass(a)
	case op < 65 && s != nil && s.instances != 0:
		m.instantiate(b, s)
	case op < 65 && s != nil && s.mirror != nil:
		m.stack[b], m.held[b] = s.mirror.pinnedAt, s.mirror
	case s == nil || len(s.edges) == 0:
	case op < 75 || s.class == m.weak:
		m.load(b, r, s, m.random.IntN(len(s.edges)))
	case op < 80:
		// Moving the only reference to the stack is what hides an object from a concurrent marker.
		i := m.random.IntN(len(s.edges))
		m.load(b, r, s, i)
		*mem.At[Ref](m.edge(r, s, i)), s.edges[i] = Null, nil
	default:
		m.store(r, s, m.random.IntN(len(s.edges)), b)
	}
}

// compare checks that what the roots reach is the graph of shadows, and that no weak reference let go too soon.
func (m *mutator) compare() {
	m.t.Helper()
	type pairing struct {
		ref Ref
		*shadow
	}
	places := map[*shadow]Ref{}
	var gray, weakly []pairing
	reach := func(r Ref, s *shadow) {
		if place, seen := places[s]; seen && place != r || (s == nil) != (r == Null) {
			m.t.Fatalf("%#x stands where %+v at %#x should", r, s, place)
		} else if !seen && s != nil {
			places[s], gray = r, append(gray, pairing{r, s})
		}
	}
	for i, s := range m.held {
		reach(m.stack[i], s)
	}
	for i, s := range m.rooting {
		reach(m.Deref(m.rooted[i]), s)
	}
	for i, s := range m.watching {
		weakly = append(weakly, pairing{m.Deref(m.watched[i]), s})
	}
	for reach(m.statics, m.static); len(gray) > 0; gray = gray[1:] {
		r, s := gray[0].ref, gray[0].shadow
		if m.Hash(r) != s.id || m.ClassOf(r) != s.class || s.length > 0 && m.Length(r) != s.length {
			m.t.Fatalf("object %d at %#x has become %d", s.id, r, m.Hash(r))
		}
		if s.class == m.ints && slices.ContainsFunc(m.numbers(r), func(element int32) bool { return element != s.id }) {
			m.t.Fatalf("the elements of object %d have changed", s.id)
		}
		if s.mirror != nil {
			reach(s.mirror.pinnedAt, s.mirror)
		}
		for i, target := range s.edges {
			if to := *mem.At[Ref](m.edge(r, s, i)); s.class == m.weak && to == Null {
				weakly = append(weakly, pairing{to, target})
			} else {
				reach(to, target)
			}
		}
	}
	for _, w := range weakly {
		if place, live := places[w.shadow]; live && w.ref != place || w.ref != Null && m.Hash(w.ref) != w.id {
			m.t.Fatalf("a weak reference to object %d at %#x holds %#x", w.id, place, w.ref)
		}
	}
}

// run takes so many steps, and compares after every few collections.
func (m *mutator) run(steps int) {
	m.t.Helper()
	for compared := len(m.cycles); steps > 0; steps-- {
		if m.step(); len(m.cycles) >= compared+4 {
			m.compare()
			compared = len(m.cycles)
		}
	}
	m.compare()
}
