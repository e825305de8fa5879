package vm

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"actorjvm/classloader/classfile"
)

// The values of String.coder.
const (
	latin1 int8 = iota
	wide
)

// Chars is the contents of a String as the library stores them. They are only read.
// Nothing here allocates but what returns a string, and charsOf.
type Chars struct {
	bytes []byte
	coder int8
}

func bytesOf(units []uint16) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(units))), 2*len(units))
}

// units is for wide chars.
func (c Chars) units() []uint16 {
	return unsafe.Slice((*uint16)(unsafe.Pointer(unsafe.SliceData(c.bytes))), c.Len())
}

// isASCII leaves out NUL, which modified UTF-8 spells with two bytes.
func (c Chars) isASCII() bool {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	rest := c.bytes
	for ; len(rest) >= 8; rest = rest[8:] {
		if word := binary.NativeEndian.Uint64(rest); (word|(word-ones))&tops != 0 {
			return false
		}
	}
	return c.coder == latin1 && !slices.ContainsFunc(rest, func(b byte) bool { return int8(b) <= 0 })
}

func viewOf(text string) Chars { return Chars{bytes: unsafe.Slice(unsafe.StringData(text), len(text))} }

// DecodeModified reads C's modified UTF-8. The result is a view of the text if that is ASCII.
// Otherwise it lies in room, which must be as long as the text.
// Malformed text reads as on HotSpot: a stray byte stands for itself, and each one of the form 10xxxxxx costs a unit at the end.
func DecodeModified(text string, room []uint16) (c Chars, fits bool) {
	if c = viewOf(text); c.isASCII() {
		return c, true
	} else if len(room) < len(text) {
		return Chars{}, false
	}
	count := 0
	for _, b := range c.bytes {
		if utf8.RuneStart(b) {
			var size int
			room[count], size, _ = classfile.NextUnit(text)
			text, count = text[size:], count+1
		}
	}
	return compact(room[:count], bytesOf(room)), true
}

// charsOf reads modified or standard UTF-8, since a message may join a name and a path.
func charsOf(text string) Chars {
	if c := viewOf(text); c.isASCII() {
		return c
	}
	room := make([]uint16, len(text))
	var count, size int
	for ; text != ""; text, count = text[size:], count+1 {
		unit, length, isModified := classfile.NextUnit(text)
		if room[count], size = unit, length; isModified && length == classfile.EncodedLength(room[count:count+1]) {
			continue
		}
		var r rune
		if r, size = utf8.DecodeRuneInString(text); utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			room[count], r = uint16(high), low
			count++
		}
		room[count] = uint16(r)
	}
	return compact(room[:count], bytesOf(room))
}

// compact gives a view of units that need two bytes each. Others it puts in room, which may start where they do.
func compact(units []uint16, room []byte) Chars {
	if slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xff }) {
		return Chars{bytesOf(units), wide}
	}
	for i, unit := range units {
		room[i] = byte(unit)
	}
	return Chars{room[:len(units)], latin1}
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
		copy(units, c.units())
		return
	}
	for i, b := range c.bytes {
		units[i] = uint16(b)
	}
}

// EncodedLength counts the bytes of the text in modified UTF-8.
func (c Chars) EncodedLength() int {
	switch {
	case c.coder == wide:
		return classfile.EncodedLength(c.units())
	case c.isASCII():
		return len(c.bytes)
	}
	return classfile.EncodedLength(c.bytes)
}

// Encode writes modified UTF-8 to just that many bytes.
func (c Chars) Encode(to []byte) {
	switch {
	case c.coder == wide:
		classfile.Encode(to, c.units())
	case len(to) == len(c.bytes):
		copy(to, c.bytes)
	default:
		classfile.Encode(to, c.bytes)
	}
}

func (c Chars) symbol() string {
	encoded := make([]byte, c.EncodedLength())
	c.Encode(encoded)
	return unsafe.String(unsafe.SliceData(encoded), len(encoded))
}

func (c Chars) text() string {
	if c.isASCII() {
		return string(c.bytes)
	}
	units := make([]uint16, c.Len())
	c.CopyTo(units)
	return string(utf16.Decode(units))
}
