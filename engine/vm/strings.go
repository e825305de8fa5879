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

// chars is the contents of a String as the library stores them. They are only read.
type chars struct {
	bytes []byte
	coder int8
}

func isASCII[T string | []byte](s T) bool {
	for i := range len(s) {
		if s[i] >= 0x80 || s[i] == 0 {
			return false
		}
	}
	return true
}

func charsOf(s string) chars {
	if isASCII(s) {
		return chars{bytes: unsafe.Slice(unsafe.StringData(s), len(s))}
	}
	return charsOfUnits(decodeEither(s))
}

func charsOfUnits(units []uint16) (c chars) {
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

func (c chars) copyTo(units []uint16) {
	for i := range units {
		if c.coder == wide {
			units[i] = binary.NativeEndian.Uint16(c.bytes[2*i:])
		} else {
			units[i] = uint16(c.bytes[i])
		}
	}
}

func (c chars) text(encode func([]uint16) string) string {
	if c.coder == latin1 && isASCII(c.bytes) {
		return string(c.bytes)
	}
	units := make([]uint16, len(c.bytes)>>c.coder)
	c.copyTo(units)
	return encode(units)
}

// charsIn may be a view of the heap, which lasts until the next safepoint.
func (t *Thread) charsIn(s heap.Ref) chars {
	if s == heap.Null {
		return chars{}
	}
	known := &t.VM.Known
	value, coder := Get[heap.Ref](t, s, known.StringValue), Get[int8](t, s, known.StringCoder)
	if !t.VM.direct {
		return chars{t.Bytes(value), coder}
	}
	return chars{mem.Slice[byte](t.base.Field(value, heap.ArrayBase), int(t.Length(value))), coder}
}

// StringLength counts the UTF-16 units of a String that is not null.
func (t *Thread) StringLength(s heap.Ref) int {
	known := &t.VM.Known
	return int(t.Length(Get[heap.Ref](t, s, known.StringValue)) >> Get[int8](t, s, known.StringCoder))
}

// ReadUnits copies a range of a String, which the caller has checked. It is no safepoint.
func (t *Thread) ReadUnits(into []uint16, s heap.Ref, start int) {
	c := t.charsIn(s)
	chars{c.bytes[start<<c.coder:], c.coder}.copyTo(into)
}

// NewStringOfUnits makes a String from UTF-16.
func (t *Thread) NewStringOfUnits(units []uint16) (heap.Ref, error) {
	return t.newString(charsOfUnits(units))
}

func (t *Thread) newString(c chars) (heap.Ref, error) {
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
func (t *Thread) Symbol(s heap.Ref) string { return t.charsIn(s).text(classfile.EncodeUTF16) }

// Text reads a String as UTF-8, for the world outside. Null reads as empty. It is no safepoint.
func (t *Thread) Text(s heap.Ref) string {
	return t.charsIn(s).text(func(units []uint16) string { return string(utf16.Decode(units)) })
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
