package classloader

import (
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
	TagHidden      Tag = 128
	TagRecord      Tag = 256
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
