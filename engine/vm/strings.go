package vm

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/flat"
)

// The values of String.coder.
const (
	latin1 int8 = iota
	wide
)

// chars is the contents of a String as the library stores them.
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

func charsOf(s string) (c chars) {
	if isASCII(s) {
		return chars{bytes: []byte(s)}
	}
	units := decodeEither(s)
	for _, unit := range units {
		if unit > 0xff {
			c.coder = wide
		}
	}
	for _, unit := range units {
		if c.coder == wide {
			c.bytes = binary.NativeEndian.AppendUint16(c.bytes, unit)
		} else {
			c.bytes = append(c.bytes, byte(unit))
		}
	}
	return c
}

func (c chars) text(encode func([]uint16) string) string {
	if c.coder == latin1 && isASCII(c.bytes) {
		return string(c.bytes)
	}
	units := make([]uint16, len(c.bytes)>>c.coder)
	for i := range units {
		if units[i] = uint16(c.bytes[i]); c.coder == wide {
			units[i] = binary.NativeEndian.Uint16(c.bytes[2*i:])
		}
	}
	return encode(units)
}

func (t *Thread) charsIn(s heap.Ref) chars {
	if s == heap.Null {
		return chars{}
	}
	known := &t.VM.Known
	return chars{t.Bytes(Get[heap.Ref](t, s, known.StringValue)), Get[int8](t, s, known.StringCoder)}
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

// internTable holds each interned String weakly, under its coder and bytes.
type internTable struct {
	mu    sync.Mutex
	roots map[string]heap.Root
	saved flat.Index[heap.Root] // from a snapshot, and held strongly
}

// intern finds the String with these contents. Failing that it enters the candidate, unless that is null.
func (table *internTable) intern(h *heap.Heap, c chars, candidate heap.Ref) heap.Ref {
	key := append(c.bytes[:len(c.bytes):len(c.bytes)], byte(c.coder))
	if root, found := table.saved.Find(string(key)); found {
		return h.Deref(root)
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	if root, found := table.roots[string(key)]; found {
		return h.Deref(root)
	}
	if candidate != heap.Null {
		table.roots[string(key)] = h.NewWeakRoot(candidate)
	}
	return candidate
}

// sweep drops the strings that a full collection has found dead.
func (table *internTable) sweep(h *heap.Heap) {
	table.mu.Lock()
	defer table.mu.Unlock()
	for key, root := range table.roots {
		if h.Deref(root) == heap.Null {
			h.FreeRoot(root)
			delete(table.roots, key)
		}
	}
}

// Intern is String.intern. It is no safepoint.
func (t *Thread) Intern(s heap.Ref) heap.Ref { return t.VM.strings.intern(t.VM.Heap, t.charsIn(s), s) }

// InternedString is NewString and Intern.
func (t *Thread) InternedString(s string) (heap.Ref, error) {
	c := charsOf(s)
	if found := t.VM.strings.intern(t.VM.Heap, c, heap.Null); found != heap.Null {
		return found, nil
	}
	made, err := t.newString(c)
	if err != nil {
		return heap.Null, err
	}
	return t.VM.strings.intern(t.VM.Heap, c, made), nil
}
