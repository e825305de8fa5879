package classloader

import (
	"encoding/binary"
	"iter"
	"slices"
	"sync"

	"actorjvm/heap"
)

// The ids of unloaded classes and their methods go to new ones, or a long-lived VM would run out of them.
// A class id outlives its class in four places, and each is made harmless first:
//
//   - Inline caches are emptied before Forget.
//   - The answers of other classes are erased.
//   - Compiled code keeps the ids that it mentions from being used, with the ids of their methods.
//   - Dead instances stay in the heap until they are swept, and are still walked over. So an id goes only
//     to a class of the same layout.

// spentIDs are the ids of unloaded classes.
type spentIDs struct {
	mu      sync.Mutex
	waiting []spentClass // for compiled code to go
	vacant  map[layoutKey][]heap.ClassID
}

type spentClass struct {
	id          heap.ClassID
	layout      layoutKey
	firstMethod MethodID
	methods     int
}

// layoutKey is all of a heap.Layout but its group.
type layoutKey struct {
	shape    heap.Shape
	strength heap.Strength
	shift    uint8
	size     heap.Words
	refs     string
}

func keyOf(l *heap.Layout) layoutKey {
	var refs []byte
	for _, at := range l.Refs {
		refs = binary.AppendUvarint(refs, uint64(at))
	}
	return layoutKey{l.Shape, l.Strength, l.ElementShift, l.Size, string(refs)}
}

// classSet is indexed by id.
type classSet []bool

func (s classSet) has(id heap.ClassID) bool { return int(id) < len(s) && s[id] }

// number gives a class its id, unless they are used up.
func (a *Area) number(c *Class) bool {
	if c.ID = a.spent.take(c); c.ID != 0 {
		a.classes.Set(int(c.ID), func() *Class {
			a.heap.Layout(c.ID).Group = c.Group()
			return c
		})
		return true
	}
	return a.classes.Append(1, heap.MaxClasses, func(int) *Class {
		c.ID = a.heap.DefineClass(c.Layout)
		return c
	}) != 0
}

// take returns zero if no id suits c. A permanent class would use one up for good, and gets a new one.
func (s *spentIDs) take(c *Class) (id heap.ClassID) {
	if c.Group() == nil {
		return 0
	}
	key := keyOf(&c.Layout)
	s.mu.Lock()
	defer s.mu.Unlock()
	if ids := s.vacant[key]; len(ids) > 0 {
		id, s.vacant[key] = ids[len(ids)-1], ids[:len(ids)-1]
	}
	return id
}

func (a *Area) freeIDs(gone []*Class, mentioned iter.Seq[heap.ClassID]) {
	s := &a.spent
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range gone {
		s.waiting = append(s.waiting, a.spend(c))
	}
	free := make(classSet, a.classes.Last()+1)
	for _, c := range s.waiting {
		free[c.id] = true
	}
	for _, c := range a.awakeClasses() {
		c.forgetTypes(free)
	}
	for id := range mentioned {
		if free.has(id) {
			free[id] = false
		}
	}
	if s.vacant == nil {
		s.vacant = map[layoutKey][]heap.ClassID{}
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(c spentClass) bool {
		if free[c.id] {
			s.vacant[c.layout] = append(s.vacant[c.layout], c.id)
			if c.methods > 0 {
				a.methods.Vacate(int(c.firstMethod), c.methods)
			}
		}
		return free[c.id]
	})
}

// spend takes a class and its methods off the tables.
func (a *Area) spend(c *Class) spentClass {
	a.classes.Set(int(c.ID), func() *Class { return nil })
	spent := spentClass{id: c.ID, layout: keyOf(&c.Layout), methods: len(c.Methods)}
	for i := range c.Methods {
		spent.firstMethod = c.Methods[0].ID
		a.methods.Set(int(c.Methods[i].ID), func() *Method { return nil })
	}
	return spent
}
