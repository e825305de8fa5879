// Package flat lays tables out so that they can be used in place from a mapped file.
//
// A row is a struct without pointers, in the machine's own layout. Tables have no names: a Reader takes
// them in the order in which the Writer put them. It checks nothing, so only the same build may read
// them, and only if it knows that they are undamaged.
package flat

import (
	"encoding/binary"
	"maps"
	"slices"
	"sort"
	"unsafe"

	"actorjvm/heap/mem"
)

const alignment = 8

// Text stands for a string in a row.
type Text struct{ Start, Length uint32 }

// Run is some consecutive rows of another table.
type Run struct{ Start, End uint32 }

// Extend appends rows to a table, and says where they are.
func Extend[T any](table *[]T, rows ...T) Run {
	start := len(*table)
	*table = append(*table, rows...)
	return Run{uint32(start), uint32(len(*table))}
}

// Rows finds what Extend appended.
func Rows[T any](table []T, r Run) []T { return table[r.Start:r.End:r.End] }

// Writer gathers tables. The zero Writer is empty.
type Writer struct{ texts, tables []byte }

// Text stores a string.
func (w *Writer) Text(s string) Text {
	w.texts = append(w.texts, s...)
	return Text{uint32(len(w.texts) - len(s)), uint32(len(s))}
}

// Put adds a table.
func Put[T any](w *Writer, rows ...T) { w.tables = appendTable(w.tables, rows) }

// Bytes is all that was written.
func (w *Writer) Bytes() []byte { return append(appendTable(nil, w.texts), w.tables...) }

func appendTable[T any](data []byte, rows []T) []byte {
	size := len(rows) * int(unsafe.Sizeof(rows[0]))
	data = binary.NativeEndian.AppendUint64(data, uint64(len(rows)))
	data = append(data, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), size)...)
	return append(data, make([]byte, mem.RoundUp(size, alignment)-size)...)
}

// Reader gives views of its data, which must stay alive and unchanged.
type Reader struct{ texts, rest []byte }

// NewReader reads what Writer.Bytes gave, from an address that is a multiple of eight.
func NewReader(data []byte) *Reader {
	r := &Reader{rest: data}
	r.texts = Take[byte](r)
	return r
}

// Take views the next table.
func Take[T any](r *Reader) (rows []T) {
	count := int(binary.NativeEndian.Uint64(r.rest))
	end := alignment + mem.RoundUp(count*int(unsafe.Sizeof(rows[0])), alignment)
	if table := r.rest[alignment:end]; count > 0 {
		rows = unsafe.Slice((*T)(unsafe.Pointer(&table[0])), count)
	}
	r.rest = r.rest[end:]
	return rows
}

// Bytes views a Text.
func (r *Reader) Bytes(t Text) []byte { return Rows(r.texts, Run{t.Start, t.Start + t.Length}) }

// String views a Text.
func (r *Reader) String(t Text) string { return unsafe.String(unsafe.SliceData(r.Bytes(t)), t.Length) }

// Index is a map from strings that costs nothing to read in. The zero Index is empty.
type Index[V any] struct {
	reader  *Reader
	entries []entry[V]
}

type entry[V any] struct {
	key   Text
	value V
}

// PutIndex adds a map.
func PutIndex[V any](w *Writer, m map[string]V) {
	var entries []entry[V]
	for _, key := range slices.Sorted(maps.Keys(m)) {
		entries = append(entries, entry[V]{w.Text(key), m[key]})
	}
	Put(w, entries...)
}

// TakeIndex views the next table, which PutIndex added.
func TakeIndex[V any](r *Reader) Index[V] { return Index[V]{r, Take[entry[V]](r)} }

// Find looks a key up.
func (x Index[V]) Find(key string) (value V, found bool) {
	i := sort.Search(len(x.entries), func(i int) bool { return x.reader.String(x.entries[i].key) >= key })
	if i == len(x.entries) || x.reader.String(x.entries[i].key) != key {
		return value, false
	}
	return x.entries[i].value, true
}
