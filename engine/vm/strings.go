package vm

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// The values of String.coder.
const (
	latin1 int8 = iota
	wide
)

// Chars is the contents of a String as the library stores them. They are only read.
type Chars struct {
	bytes []byte
	coder int8
}

// isASCII leaves out NUL, which modified UTF-8 spells with two bytes.
func isASCII(bytes []byte) bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		if word := binary.NativeEndian.Uint64(bytes); (word|(word-ones))&tops != 0 {
			return false
		}
	}
	for _, b := range bytes {
		if int8(b) <= 0 {
			return false
		}
	}
	return true
}

// ASCIIChars is a view of text that is the same in every encoding.
func ASCIIChars(text []byte) (c Chars, is bool) { return Chars{bytes: text}, isASCII(text) }

func charsOf(s string) Chars {
	if c, is := ASCIIChars(unsafe.Slice(unsafe.StringData(s), len(s))); is {
		return c
	}
	return charsOfUnits(decodeEither(s))
}

func charsOfUnits(units []uint16) (c Chars) {
	if slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xff }) {
		c.coder = wide
	}
	c.bytes = make([]byte, len(units)<<c.coder)
	for i, unit := range units {
		if c.coder == wide {
			binary.NativeEndian.PutUint16(c.bytes[2*i:], unit)
		} else {
			c.bytes[i] = byte(unit)
		}
	}
	return c
}

// Len counts the UTF-16 units.
func (c Chars) Len() int { return len(c.bytes) >> c.coder }

// Range is count units from start.
func (c Chars) Range(start, count int) Chars {
	return Chars{c.bytes[start<<c.coder : (start+count)<<c.coder], c.coder}
}

// CopyTo writes the units.
func (c Chars) CopyTo(units []uint16) {
	if c.coder == wide {
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), 2*len(units)), c.bytes)
		return
	}
	for i, b := range c.bytes {
		units[i] = uint16(b)
	}
}

// ASCII is the bytes, if those are the text in every encoding.
func (c Chars) ASCII() (text []byte, is bool) { return c.bytes, c.coder == latin1 && isASCII(c.bytes) }

// Symbol is the text in modified UTF-8.
func (c Chars) Symbol() string { return c.text(classfile.EncodeUTF16) }

func (c Chars) text(encode func([]uint16) string) string {
	if text, is := c.ASCII(); is {
		return string(text)
	}
	units := make([]uint16, c.Len())
	c.CopyTo(units)
	return encode(units)
}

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
	return t.newString(charsOfUnits(units))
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

// Symbol reads a String as modified UTF-8. Null reads as empty. It is no safepoint.
func (t *Thread) Symbol(s heap.Ref) string { return t.CharsIn(s).Symbol() }

// Text reads a String as UTF-8, for the world outside. Null reads as empty. It is no safepoint.
func (t *Thread) Text(s heap.Ref) string {
	return t.CharsIn(s).text(func(units []uint16) string { return string(utf16.Decode(units)) })
}

// decodeEither reads modified or standard UTF-8, since a message may join a name and a path.
func decodeEither(s string) (units []uint16) {
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case strings.HasPrefix(s, "\xc0\x80"):
			units, size = append(units, 0), 2
		case size == 1 && len(s) >= 3 && s[0] == 0xed:
			units, size = append(units, classfile.DecodeUTF16(s[:3])...), 3
		default:
			units = utf16.AppendRune(units, r)
		}
		s = s[size:]
	}
	return units
}
