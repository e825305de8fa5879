package heap

import (
	"sync/atomic"

	"actorjvm/heap/mem"
)

// Ref is a Java reference: an offset from the heap's base in 8-byte words. Zero is null.
// A Ref that Go code holds is stale after the next safepoint, unless the object is pinned.
type Ref uint32

// Null is the null reference.
const Null Ref = 0

// ClassID names a class in object headers and side tables. Zero is no class.
type ClassID uint32

// Offset is a distance in bytes from the start of an object.
type Offset int

// Object geometry.
const (
	WordShift = 3
	WordSize  = 1 << WordShift
	RefSize   = 4

	HashOffset   Offset = 4
	HeaderSize   Offset = 8
	LengthOffset Offset = 8
	ArrayBase    Offset = 16

	// MaxArrayLength is HotSpot's limit, which the class library's growth policies assume.
	MaxArrayLength = 1<<31 - 3
)

// Status is the first half of an object's header. The second half is its identity hash,
// or its new place while it is being evacuated.
type Status uint32

// The bits of a Status.
const (
	// Locked is set while some thread's lock stack holds the object.
	Locked Status = 1 << iota
	// Contended makes the unlocking thread tell main memory, which has threads queued for the lock.
	Contended
	// HasWaiters is set while the object's wait set is not empty.
	HasWaiters
	forwarded

	ageShift        = 4
	ageMask  Status = MaxAge << ageShift

	// MaxAge is the most young collections that an object can count.
	MaxAge = 15
	// ClassShift is the position of the class id. The two bits below it are free.
	ClassShift = 10
	// MaxClasses bounds class ids.
	MaxClasses = 1 << (32 - ClassShift)
)

// Class is the id of the object's class.
func (s Status) Class() ClassID { return ClassID(s >> ClassShift) }

// Status is the header of a new instance of the class.
func (id ClassID) Status() Status { return Status(id << ClassShift) }

// Base is the address from which references are offsets.
type Base mem.Addr

// Addr is the address of the object.
func (b Base) Addr(r Ref) mem.Addr { return mem.Addr(b) + mem.Addr(r)<<WordShift }

// Field is the address of a field or element.
func (b Base) Field(r Ref, at Offset) mem.Addr { return b.Addr(r) + mem.Addr(at) }

// ClassOf is the class of a non-null object.
func (b Base) ClassOf(r Ref) ClassID { return mem.At[Status](b.Addr(r)).Class() }

// Length is the length of an array.
func (b Base) Length(r Ref) int32 { return *mem.At[int32](b.Field(r, LengthOffset)) }

// Status reads the header.
func (b Base) Status(r Ref) Status { return Status(atomic.LoadUint32(mem.At[uint32](b.Addr(r)))) }

// SwapStatus changes the header if it still is old.
func (b Base) SwapStatus(r Ref, old, next Status) bool {
	return atomic.CompareAndSwapUint32(mem.At[uint32](b.Addr(r)), uint32(old), uint32(next))
}

// SetStatusBits sets header bits atomically.
func (b Base) SetStatusBits(r Ref, bits Status) {
	atomic.OrUint32(mem.At[uint32](b.Addr(r)), uint32(bits))
}

// ClearStatusBits clears header bits atomically and returns the header as it was.
func (b Base) ClearStatusBits(r Ref, bits Status) Status {
	return Status(atomic.AndUint32(mem.At[uint32](b.Addr(r)), ^uint32(bits)))
}

// Hash is the object's identity hash, or zero if it has none yet.
func (b Base) Hash(r Ref) int32 { return atomic.LoadInt32(mem.At[int32](b.Field(r, HashOffset))) }

// OfferHash gives the object a non-zero identity hash unless it has one, and returns the one it has.
func (b Base) OfferHash(r Ref, hash int32) int32 {
	atomic.CompareAndSwapInt32(mem.At[int32](b.Field(r, HashOffset)), 0, hash)
	return b.Hash(r)
}

// InitInstance turns zeroed memory into an instance.
func (b Base) InitInstance(r Ref, class ClassID) { *mem.At[Status](b.Addr(r)) = class.Status() }

// InitArray turns zeroed memory into an array.
func (b Base) InitArray(r Ref, class ClassID, length int32) {
	b.InitInstance(r, class)
	*mem.At[int32](b.Field(r, LengthOffset)) = length
}

func (b Base) slot(r Ref, at Offset) *Ref { return mem.At[Ref](b.Field(r, at)) }

// elements views an array of references.
func (b Base) elements(r Ref) []Ref { return mem.Slice[Ref](b.Field(r, ArrayBase), int(b.Length(r))) }

// prefetch reads a header for nothing, so that the cache misses of an array's elements overlap.
func (b Base) prefetch(r Ref) { b.Status(r) }

// load reads a slot that the program may be changing.
func load(slot *Ref) Ref { return Ref(atomic.LoadUint32((*uint32)(slot))) }

// Words is a size in 8-byte words.
type Words uint32

// Bytes converts a size.
func (w Words) Bytes() int { return int(w) << WordShift }

// WordsFor is the room that so many bytes take.
func WordsFor(bytes int) Words { return Words((bytes + WordSize - 1) >> WordShift) }

// ArrayWords is the size of an array whose elements take 1<<shift bytes.
func ArrayWords(length int32, shift uint8) Words {
	return WordsFor(int(ArrayBase) + int(length)<<(shift&3))
}

// ElementOffset is the place of an element that takes 1<<shift bytes.
func ElementOffset(index int32, shift uint8) Offset { return ArrayBase + Offset(index)<<(shift&3) }
