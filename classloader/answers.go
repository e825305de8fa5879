package classloader

import (
	"slices"
	"sync/atomic"

	"actorjvm/heap/mem"
)

// answers owns the memory of a Record's table.
type answers struct {
	tables [][]uint64 // the last is current; readers may still be in the others
	count  int
}

// LearnType records whether c's instances belong to type other.
func (c *Class) LearnType(other *Class, belongs bool) {
	answer := uint32(0)
	if belongs {
		answer = 1
	}
	c.learn(TypeQuestion(other.ID), answer)
}

// LearnCall records the method that a call of resolved selects on c's instances.
func (c *Class) LearnCall(resolved, selected *Method) {
	c.learn(CallQuestion(resolved.ID), uint32(selected.ID))
}

func (c *Class) learn(q Question, answer uint32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	record, a := c.Record(), &c.answers
	if _, known := record.Recall(q); known {
		return
	}
	var table []uint64
	if len(a.tables) > 0 {
		table = a.tables[len(a.tables)-1]
	}
	a.count++
	crowded := 3*a.count > len(table)
	if crowded || table[uint32(q)&record.Mask] != 0 && len(table) < 16*a.count {
		grown := make([]uint64, max(16, 2*len(table)))
		for _, entry := range table {
			if entry == erased {
				a.count--
			} else {
				insert(grown, entry)
			}
		}
		table = grown
		a.tables = append(a.tables, table)
		atomic.StoreUintptr((*uintptr)(&record.Table), uintptr(mem.Of(&table[0])))
		atomic.StoreUint32(&record.Mask, uint32(len(table)-1))
	}
	insert(table, uint64(answer)<<32|uint64(q))
}

func insert(table []uint64, entry uint64) {
	for i := int(uint32(entry)); entry != 0; i++ {
		if slot := &table[i&(len(table)-1)]; *slot == 0 {
			atomic.StoreUint64(slot, entry)
			return
		}
	}
}

// erased fills a slot that another entry's probe has to pass. Nobody asks it, since no class has id zero.
const erased = uint64(aboutType)

// forgetTypes erases the answers about some types. No other entry moves, so readers need not stop.
func (c *Class) forgetTypes(gone classSet) {
	c.mu.Lock()
	defer c.mu.Unlock()
	a := &c.answers
	if len(a.tables) == 0 {
		return
	}
	table := a.tables[len(a.tables)-1]
	stale := func(entry uint64) bool { return entry&aboutType != 0 && gone.has(Question(entry).Class()) }
	if !slices.ContainsFunc(table, stale) {
		return
	}
	mask, passed := len(table)-1, make([]bool, len(table))
	for at, entry := range table {
		for i := int(uint32(entry)) & mask; entry != 0 && entry != erased && !stale(entry) && i != at; i = (i + 1) & mask {
			passed[i] = true
		}
	}
	for at, entry := range table {
		switch {
		case entry != erased && !stale(entry):
		case passed[at]:
			atomic.StoreUint64(&table[at], erased)
		default:
			atomic.StoreUint64(&table[at], 0)
			a.count--
		}
	}
}
