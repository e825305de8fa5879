package classloader

import (
	"slices"
	"sync/atomic"

	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// The annex holds a Record for each class, and leaves two words for each method to the engine.
const (
	RecordShift   = 5
	RecordsOffset = heap.AnnexOffset
	MaxMethods    = 8 << 20
	// MethodTablesOffset is the start of two tables of MaxMethods words each.
	MethodTablesOffset = RecordsOffset + heap.MaxClasses<<RecordShift
)

// Record is what the interpreter's loop and generated code read about a class.
//
// Its heart is an open-addressed table of the questions that have been asked about the class's
// instances: which method does this call select, and is it of this type? One probe serves virtual
// calls, interface calls, casts and array stores. A miss goes to Go, which answers by the JVMS.
type Record struct {
	Table   mem.Addr // entries of a Question and then its answer, 32 bits each
	Mask    uint32   // read anew for each probe, and before Table
	Mirror  heap.Ref
	Element Question // of an array of references: the type of its elements
	Tag     Tag
	// Gate is GateOpen once the class is initialised, and the initialising thread's token meanwhile.
	Gate uint64
}

// GateOpen is the Gate of an initialised class.
const GateOpen = 1

// Tag is an array class's element shift, with the flags below. Above them, as in a header,
// is the id of the class of arrays of this one, once that exists, if this is no primitive type.
type Tag uint32

// The parts of a Tag.
const (
	TagShiftMask   Tag = 3
	TagArray       Tag = 4
	TagRefs        Tag = 8
	TagFinalizable Tag = 16
	TagPrimitive   Tag = 32
	TagInterface   Tag = 64
)

// Question is a key of a Record's table. It is never zero.
type Question uint32

// CallQuestion asks which method a call of a resolved method selects. The answer is a MethodID.
func CallQuestion(resolved MethodID) Question { return Question(resolved) }

// TypeQuestion asks whether instances belong to a type. The answer is 1 or 0.
func TypeQuestion(class heap.ClassID) Question { return Question(class) | aboutType }

const aboutType = 1 << 30

// Class is the type that a TypeQuestion is about.
func (q Question) Class() heap.ClassID { return heap.ClassID(q &^ aboutType) }

// RecordOf finds a class's record.
func RecordOf(b heap.Base, class heap.ClassID) *Record {
	return mem.At[Record](mem.Addr(b).Plus(RecordsOffset) + mem.Addr(class)<<RecordShift)
}

// Record is c's record.
func (c *Class) Record() *Record { return RecordOf(c.area.heap.Base, c.ID) }

// Recall looks a question up. It makes no calls, so the interpreter's loop can inline it.
func (r *Record) Recall(q Question) (answer uint32, known bool) {
	for i := uint32(q); ; i++ {
		index := mem.Addr(i & atomic.LoadUint32(&r.Mask))
		entry := *mem.At[uint64](r.Table + index*8)
		if Question(entry) == q || entry == 0 {
			return uint32(entry >> 32), entry != 0
		}
	}
}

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
