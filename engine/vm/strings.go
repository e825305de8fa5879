package vm

import (
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// CharsIn reads a String. Null reads as empty. The result may be a view of the heap, which lasts until the next safepoint.
func (t *Thread) CharsIn(s heap.Ref) Chars {
	if t.VM.direct || s == heap.Null {
		return t.ViewChars(s)
	}
	known := &t.VM.Known
	value, coder := Get[heap.Ref](t, s, known.StringValue), Get[int8](t, s, known.StringCoder)
	return Chars{t.Bytes(value), coder}
}

// StringLength counts the UTF-16 units of a String that is not null.
func (t *Thread) StringLength(s heap.Ref) int {
	known := &t.VM.Known
	return int(t.Length(Get[heap.Ref](t, s, known.StringValue)) >> Get[int8](t, s, known.StringCoder))
}

// ViewChars is CharsIn for a direct memory. It allocates nothing.
func (t *Thread) ViewChars(s heap.Ref) Chars {
	if s == heap.Null {
		return Chars{}
	}
	known := &t.VM.Known
	value, coder := heap.Ref(mem.Acquire32(t.base.Field(s, known.StringValue))), *mem.At[int8](t.base.Field(s, known.StringCoder))
	return Chars{mem.Slice[byte](t.base.Field(value, heap.ArrayBase), int(t.Length(value))), coder}
}

// NewStringOfUnits makes a String from UTF-16.
func (t *Thread) NewStringOfUnits(units []uint16) (heap.Ref, error) {
	return t.newString(compact(units, make([]byte, len(units))))
}

// TryNewString makes a String if the memory is direct and the TLAB has room, and otherwise returns null.
// It needs nothing of Go's runtime.
func (t *Thread) TryNewString(c Chars) heap.Ref {
	known, b := &t.VM.Known, t.base
	if !t.VM.direct || len(c.bytes) > heap.MaxArrayLength {
		return heap.Null
	}
	size := known.String.Layout.Size
	s := t.TLAB.Take(size + heap.ArrayWords(int32(len(c.bytes)), 0))
	if s == heap.Null {
		return heap.Null
	}
	value := s + heap.Ref(size)
	b.InitArray(value, known.ByteArray.ID, int32(len(c.bytes)))
	copy(mem.Slice[byte](b.Field(value, heap.ArrayBase), len(c.bytes)), c.bytes)
	b.InitInstance(s, known.String.ID)
	b.StoreRef(b.Field(s, known.StringValue), value)
	*mem.At[int8](b.Field(s, known.StringCoder)) = c.coder
	return s
}

func (t *Thread) newString(c Chars) (heap.Ref, error) {
	if s := t.TryNewString(c); s != heap.Null {
		return s, nil
	}
	value, err := t.NewBytes(c.bytes)
	if err != nil {
		return heap.Null, err
	}
	known, mark := &t.VM.Known, t.Mark()
	kept := t.Keep(value)
	s, err := t.New(known.String)
	if err == nil {
		Set(t, s, known.StringValue, kept.Get())
		Set(t, s, known.StringCoder, c.coder)
	}
	t.Release(mark)
	return s, err
}

// NewString makes a String from modified UTF-8, the encoding of every name in the VM.
// Characters beyond the basic plane may also be in standard UTF-8.
func (t *Thread) NewString(s string) (heap.Ref, error) { return t.newString(charsOf(s)) }

// NewStringOfModified makes a String of what DecodeModified reads.
func (t *Thread) NewStringOfModified(s string) (heap.Ref, error) {
	c, fits := DecodeModified(s, nil)
	if !fits {
		c, _ = DecodeModified(s, make([]uint16, len(s)))
	}
	return t.newString(c)
}

// Symbol reads a String as modified UTF-8. Null reads as empty. It is no safepoint.
func (t *Thread) Symbol(s heap.Ref) string { return t.CharsIn(s).symbol() }

// Text reads a String as UTF-8, for the world outside. Null reads as empty. It is no safepoint.
func (t *Thread) Text(s heap.Ref) string { return t.CharsIn(s).text() }
