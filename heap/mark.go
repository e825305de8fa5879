package heap

import "slices"

// elementsPerTask keeps a long array from holding up a pause that waits for the marker, and lets workers share it.
const elementsPerTask = 256

// A marker's task is an object that it has not read yet, or the elements of an array from some index on.
func elementsTask(array Ref, first int) task { return task(first+1)<<32 | task(array) }

// marker is one worker of a trace that moves nothing.
// It may run beside the program: it reads each slot once, and changes no object before finish.
type marker struct {
	worker
	*Heap
	// It marks what is pinned or old, and in a full collection what is young too: all below end.
	end  Ref
	team []*marker
	// So many roots and pinned objects have been visited, as far as they belong to no group.
	rootsSeen, pinnedSeen int

	grayGroups []*Group
	found      discoveries
	softSince  softTime
	keptSoft   bool
	workers    int
}

// shading is what an evacuation has found for the concurrent marker.
type shading struct {
	objects []Ref
	groups  []*Group // reached, and not yet visited
	// references have changed since they were marked, and have old referents that were not shaded.
	references []Ref
	// arrays have changed since they were marked, and are to be scanned again.
	arrays []Ref
}

// defers leaves a long array to the marker, once a pause has shaded many objects.
func (s *shading) defers(array Ref, length int32) bool {
	const many = 4096
	if len(s.objects) < many || length < many {
		return false
	}
	if n := len(s.arrays); n == 0 || s.arrays[n-1] != array {
		s.arrays = append(s.arrays, array)
	}
	return true
}

func (h *Heap) newMarker(end Ref, softSince softTime) *marker {
	m := &marker{Heap: h, end: end, softSince: softSince}
	m.team = []*marker{m}
	return m
}

// markLive marks all that is reachable, and unloads the classes that are not.
func (h *Heap) markLive(roots Roots, softSince softTime) *marker {
	team := make([]*marker, len(h.evacuators))
	for i := range team {
		team[i] = h.newMarker(h.eden.top, softSince)
		team[i].team = team
	}
	m := team[0]
	roots.VisitRoots(m.keepAlive)
	m.drain()
	m.finish()
	m.keptSoft = slices.ContainsFunc(team, func(m *marker) bool { return m.keptSoft })
	return m
}

// finish clears the references and weak roots that a complete trace has not reached, and buries the groups.
func (m *marker) finish() {
	m.processReferences(&m.found, m)
	m.roots.visit(weakRoot, func(slot *Ref) { *slot = m.survivor(*slot) })
	m.buryGroups()
	clear(m.marks.cardsOf(&m.pinned.space))
}

func (m *marker) survivor(r Ref) Ref {
	if r >= m.end || m.marks.isMarked(r) || m.IsPinned(r) && m.groupOf(r).survives() {
		return r
	}
	return Null
}

func (m *marker) isWhite(r Ref) bool { return r != Null && r < m.end && !m.marks.isMarked(r) }

// keepAlive marks only the first word, so that the object itself is not read until it is scanned.
func (m *marker) keepAlive(slot *Ref) {
	if r := load(slot); m.isWhite(r) && m.marks.set(r>>CardShift, 1<<(r%cardWords), m.contended) {
		m.push(task(r))
	}
}

func (m *marker) keepGroup(g *Group) {
	if g.reach() {
		m.grayGroups = append(m.grayGroups, g)
	}
}

// adopt takes over what an evacuation has found.
func (m *marker) adopt(s *shading) {
	for i := range s.objects {
		m.keepAlive(&s.objects[i])
	}
	for _, r := range s.references {
		m.scanFields(r, m.Layout(m.ClassOf(r)))
	}
	for _, r := range s.arrays {
		m.push(elementsTask(r, 0))
	}
	m.grayGroups = append(m.grayGroups, s.groups...)
	*s = shading{objects: s.objects[:0], references: s.references[:0]}
}

func (m *marker) drain() {
	for more := true; more; more = m.visitMoreRoots() > 0 {
		m.workers = max(m.workers, drainTogether(m.team, 0))
		for _, other := range m.team[1:] {
			m.grayGroups, other.grayGroups = append(m.grayGroups, other.grayGroups...), nil
			m.found.adopt(&other.found)
		}
	}
}

// advance does about so many tasks alone, and reports whether marking has run out of work.
func (m *marker) advance(tasks int) (done bool) {
	for tasks > 0 {
		if tasks = m.scanSome(tasks); len(m.gray) == 0 {
			visited := m.visitMoreRoots()
			if visited == 0 {
				return true
			}
			tasks -= visited
		}
	}
	return false
}

// visitMoreRoots visits some of the permanent roots and pinned objects, or else a group. It returns how many there were.
func (m *marker) visitMoreRoots() (visited int) {
	const slice = 512
	if visited = m.roots.visitSome(strongRoot, m.rootsSeen, slice, m.keepAlive); visited > 0 {
		m.rootsSeen += visited
	} else if visited = m.visitPermanentPinned(m.pinnedSeen, slice/4, m.keepAlive); visited > 0 {
		m.pinnedSeen += visited
	} else if last := len(m.grayGroups) - 1; last >= 0 {
		visited = 1 + m.visitGroup(m.grayGroups[last], m.keepAlive)
		m.grayGroups = m.grayGroups[:last]
	}
	return visited
}

func (m *marker) scan(tasks int) (done bool) {
	m.scanSome(tasks)
	return len(m.gray) == 0
}

func (m *marker) scanSome(tasks int) (left int) {
	b := m.Base
	for ; tasks > 0 && len(m.gray) > 0; tasks-- {
		t := m.pop()
		r := Ref(t)
		if t != task(r) {
			tasks -= m.scanElements(r, int(t>>32)-1) / 8
			continue
		}
		if r < m.old.start {
			m.keepGroup(m.groupOf(r))
			continue
		}
		// The object's class may be newer than any table that the marker has seen.
		l := m.Layout(b.ClassOf(r))
		size := l.sizeOf(b, r)
		m.marks.markWords(r, size, m.contended)
		m.keepGroup(l.Group)
		if m.cycle != nil {
			m.regions.countLive(r, size)
		}
		if l.Shape == RefArray {
			tasks -= m.scanElements(r, 0) / 8
		} else {
			m.scanFields(r, l)
		}
	}
	return tasks
}

func (m *marker) scanFields(r Ref, l *Layout) {
	refs := l.Refs
	if l.Strength != Strong && m.isWhite(load(m.slot(r, m.references.referent))) {
		if m.holdsWeakly(r, l.Strength, m.softSince) {
			refs = m.found.note(r, l)
		} else if l.Strength == Soft {
			m.keptSoft = true
		}
	}
	for _, at := range refs {
		m.keepAlive(m.slot(r, at))
	}
}

func (m *marker) scanElements(array Ref, first int) (scanned int) {
	elements := m.elements(array)[first:]
	if len(elements) > elementsPerTask {
		elements = elements[:elementsPerTask]
		m.push(elementsTask(array, first+elementsPerTask))
	}
	known := len(m.gray)
	for i := range elements {
		m.keepAlive(&elements[i])
	}
	for _, t := range m.gray[known:] {
		m.prefetch(Ref(t))
	}
	return len(elements)
}
