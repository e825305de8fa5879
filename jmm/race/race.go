// Package race finds data races (JLS 17.4.5): two accesses to a variable, of which one writes and one is plain,
// that the model's happens-before does not order. It needs no event for an access, only its place among its thread's events.
package race

import "actorjvm/jmm/model"

// Access is a read or a write, with what the detector's user notes of it.
type Access[Note any] struct {
	Note Note
	// Count numbers, among its thread's events, the first that does not come before the access.
	Count         uint16
	Thread        uint8
	Writes, Plain bool

	next link
}

// link is a place among the detector's accesses, or zero at the end of a variable's list.
type link int32

// Variable is what the detector keeps of one.
type Variable struct {
	// Modelled is the caller's.
	Modelled bool
	first    link
}

// Detector has the accesses of one execution that a later one could still race with.
type Detector[Note any] struct {
	index     map[uint64]int32
	variables []Variable
	accesses  []Access[Note] // the first is unused
	racing    []Access[Note]
}

// Reset forgets all accesses. It comes before the first.
func (d *Detector[Note]) Reset() {
	if d.index == nil {
		d.index = map[uint64]int32{}
	}
	clear(d.index)
	d.variables, d.accesses = d.variables[:0], append(d.accesses[:0], Access[Note]{})
}

// IsModelled reports whether the variable at an address is known and Modelled.
func (d *Detector[Note]) IsModelled(address uint64) bool {
	i, known := d.index[address]
	return known && d.variables[i].Modelled
}

// At finds or adds the variable at an address. The result lasts until the next call.
func (d *Detector[Note]) At(address uint64) *Variable {
	i, known := d.index[address]
	if !known {
		i = int32(len(d.variables))
		d.index[address], d.variables = i, append(d.variables, Variable{})
	}
	return &d.variables[i]
}

// Add records an access that the events in before happen-before. It lists those that race with it, until the next call.
func (d *Detector[Note]) Add(v *Variable, a Access[Note], before *model.Clock) []Access[Note] {
	d.racing = d.racing[:0]
	var free link
	for at := &v.first; *at != 0; {
		old := &d.accesses[*at]
		ordered := old.Thread == a.Thread || before[old.Thread] >= old.Count
		if !ordered && (a.Writes || old.Writes) && (a.Plain || old.Plain) {
			d.racing = append(d.racing, *old)
		}
		// Whatever races with such an access from now on races with the new one too.
		if ordered && (a.Writes || !old.Writes) && (a.Plain || !old.Plain) {
			free, *at = *at, old.next
		} else {
			at = &old.next
		}
	}
	if free == 0 {
		free, d.accesses = link(len(d.accesses)), append(d.accesses, Access[Note]{})
	}
	a.next, v.first = v.first, free
	d.accesses[free] = a
	return d.racing
}
