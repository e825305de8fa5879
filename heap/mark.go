package heap

import "slices"

// elementsPerTask keeps a long array from holding up a pause that waits for the marker, and lets workers share it.
const elementsPerTask = 256

// marker is one worker of a trace that moves nothing. In its tasks, end is the index at which to resume an array.
// It may run beside the program: it reads each slot once, and changes no object before finish.
type marker struct {
	worker
	*Heap
	// It marks within [floor, floor+span). A full collection covers both generations, a concurrent cycle only Old.
	floor, span Ref
	team        []*marker
	// unloading is set in a full collection. Otherwise every pinned object counts as live.
	unloading  bool
	grayGroups []*Group
	found      discoveries
	clearSoft  bool
	keptSoft   bool
	workers    int
}

func (h *Heap) newMarker(end Ref) *marker {
	m := &marker{Heap: h, floor: h.old.start, span: end - h.old.start}
	m.team = []*marker{m}
	return m
}

// markLive marks all that is reachable, and unloads the classes that are not.
func (h *Heap) markLive(roots Roots, clearSoft bool) *marker {
	team := make([]*marker, len(h.evacuators))
	for i := range team {
		team[i] = h.newMarker(h.eden.top)
		team[i].team, team[i].unloading, team[i].clearSoft = team, true, clearSoft
	}
	m := team[0]
	h.visitPermanentRoots(roots, m.keepAlive)
	m.drain()
	m.finish()
	h.buryGroups()
	m.keptSoft = slices.ContainsFunc(team, func(m *marker) bool { return m.keptSoft })
	return m
}

// finish clears the references and weak roots that a complete trace has not reached.
func (m *marker) finish() {
	m.processReferences(&m.found, m)
	m.roots.visit(true, 1, func(slot *Ref) { *slot = m.survivor(*slot) })
}

func (m *marker) survivor(r Ref) Ref {
	if r-m.floor < m.span && !m.marks.isMarked(r) || m.unloading && m.IsPinned(r) && !m.groupOf(r).survives() {
		return Null
	}
	return r
}

// keepAlive marks only the first word, so that the object itself is not read until it is scanned.
func (m *marker) keepAlive(slot *Ref) {
	if r := load(slot); r-m.floor < m.span {
		if !m.marks.isMarked(r) && m.marks.set(r>>CardShift, 1<<(r%cardWords), m.contended) {
			m.gray = append(m.gray, task{start: r})
		}
	} else if m.unloading && m.IsPinned(r) {
		m.keepGroup(m.groupOf(r))
	}
}

func (m *marker) keepGroup(g *Group) {
	if m.unloading && g.reach() {
		m.grayGroups = append(m.grayGroups, g)
	}
}

func (m *marker) drain() {
	for more := true; more; {
		m.workers = max(m.workers, drainTogether(m.team))
		var groups []*Group
		for _, member := range m.team {
			groups, member.grayGroups = append(groups, member.grayGroups...), nil
		}
		for _, g := range groups {
			m.visitGroup(g, m.keepAlive)
		}
		more = len(groups) > 0
	}
	for _, other := range m.team[1:] {
		m.found.adopt(&other.found)
	}
}

func (m *marker) scan(tasks int) (done bool) {
	b := m.Base
	for ; tasks > 0 && len(m.gray) > 0; tasks-- {
		t := m.pop()
		r := t.start
		// The object's class may be newer than any table that the marker has seen.
		l := m.Layout(b.ClassOf(r))
		if t.end == 0 {
			size := l.sizeOf(b, r)
			m.marks.markWords(r, size, m.contended)
			if m.unloading {
				m.keepGroup(l.Group)
			} else {
				m.regions.countLive(r, size)
			}
		}
		if l.Shape == RefArray {
			tasks -= m.scanElements(t) / 8
			continue
		}
		skip := Offset(0)
		if l.Strength != Strong && m.discover(r, l.Strength) {
			skip = m.references.referent
		}
		for _, at := range l.Refs {
			if at != skip {
				m.keepAlive(b.slot(r, at))
			}
		}
	}
	return len(m.gray) == 0
}

func (m *marker) scanElements(t task) (scanned int) {
	elements := m.elements(t.start)[t.end:]
	if len(elements) > elementsPerTask {
		elements = elements[:elementsPerTask]
		m.gray = append(m.gray, task{t.start, t.end + elementsPerTask})
	}
	for i := range elements {
		m.keepAlive(&elements[i])
	}
	return len(elements)
}

func (m *marker) discover(r Ref, strength Strength) bool {
	if load(m.slot(r, m.references.referent)) == Null {
		return false
	}
	if !m.holdsWeakly(r, strength, m.clearSoft) {
		m.keptSoft = m.keptSoft || strength == Soft
		return false
	}
	m.found[strength] = append(m.found[strength], r)
	return true
}
