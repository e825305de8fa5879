package shortcut

import (
	"encoding/base64"

	"golang.org/x/sys/cpu"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The vector routines follow Muła and Lemire, "Faster Base64 Encoding and Decoding Using AVX2 Instructions",
// and "Base64 encoding and decoding at almost the speed of a memory copy".

// alphabet is the tables of one of RFC 4648's alphabets.
type alphabet struct {
	// toChar is what to add to a value, by its class: 0 for 26 to 51, one each for 52 to 63, and 13 below 26.
	toChar [16]byte
	// valid has, by a character's low four bits, a bit for each high four that make a member.
	valid [16]byte
	// toValue is what to add to a character, by its high four bits. It does not hold for last.
	toValue [16]byte
	last    byte
	// For AVX-512: spread orders the bytes to be encoded, and gather those that have been decoded.
	chars, spread, gather [64]byte
	values                [256]int8 // -1 for no member
	codec                 *base64.Encoding
}

func newAlphabet(symbols string) *alphabet {
	chars := "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789" + symbols
	a := &alphabet{last: chars[63], codec: base64.NewEncoding(chars)}
	for i := range a.values {
		a.values[i] = -1
	}
	for value, char := range []byte(chars) {
		a.chars[value], a.spread[value], a.gather[value] = char, byte(value/4*3)+[...]byte{1, 0, 2, 1}[value%4], byte(value/3*4+2-value%3)
		class := max(value-51, 0)
		if value < 26 {
			class = 13
		}
		a.toChar[class], a.values[char] = char-byte(value), int8(value)
		if a.valid[char&15] |= 1 << (char >> 4); char != a.last {
			a.toValue[char>>4] = byte(value) - char
		}
	}
	return a
}

// encodeVectors takes 24 bytes at a time while 28 are left, and returns how many it has taken.
//
//go:noescape
func encodeVectors(a *alphabet, to, from []byte) int

// decodeVectors takes 32 characters at a time while all are members, and returns how many it has taken.
//
//go:noescape
func decodeVectors(a *alphabet, to, from []byte) int

// encodeWide and decodeWide do the same with 64 characters at a time, while 64 bytes are left.
//
//go:noescape
func encodeWide(a *alphabet, to, from []byte) int

//go:noescape
func decodeWide(a *alphabet, to, from []byte) int

func hasWidePermutes() bool { return cpu.X86.HasAVX512VBMI && cpu.X86.HasAVX512BW }

func (a *alphabet) encode(to, from []byte) {
	done := 0
	if hasWidePermutes() {
		done = encodeWide(a, to, from)
	}
	done += encodeVectors(a, to[done/3*4:], from[done:])
	a.codec.Encode(to[done/3*4:], from[done:])
}

// decode takes groups of four up to one with a stranger in it, and returns how many bytes it has written.
func (a *alphabet) decode(to, from []byte) (written int) {
	done := 0
	if hasWidePermutes() {
		done = decodeWide(a, to, from)
	}
	done += decodeVectors(a, to[done/4*3:], from[done:])
	for written, from = done/4*3, from[done:]; len(from) >= 4; written, from = written+3, from[4:] {
		group := int32(a.values[from[0]])<<18 | int32(a.values[from[1]])<<12 | int32(a.values[from[2]])<<6 | int32(a.values[from[3]])
		if group < 0 {
			break
		}
		to[written], to[written+1], to[written+2] = byte(group>>16), byte(group>>8), byte(group)
	}
	return written
}

type alphabets struct{ standard, url *alphabet }

func newAlphabets() alphabets { return alphabets{newAlphabet("+/"), newAlphabet("-_")} }

func (a alphabets) choose(forURL bool) *alphabet {
	if forURL {
		return a.url
	}
	return a.standard
}

func (a alphabets) encoder() vm.Native {
	return vm.Proc7("encodeBlock", func(t *vm.Thread, _, in heap.Ref, start, end int32, out heap.Ref, outStart int32, forURL bool) error {
		length := int(end) - int(start)
		source, inFits := runOf(t, in, start, length)
		target, outFits := runOf(t, out, outStart, length/3*4)
		if !inFits || !outFits || length%3 != 0 || in == out {
			return vm.ErrDeclined
		}
		inPieces(t, length, func(from, to int) { a.choose(forURL).encode(target.slice(from/3*4, to/3*4), source.slice(from, to)) })
		return nil
	})
}

// decoder may stop at any group, since its caller goes on from there. So one piece is enough.
func (a alphabets) decoder() vm.Native {
	return vm.Func8("decodeBlock", func(t *vm.Thread, _, in heap.Ref, start, end int32, out heap.Ref, outStart int32, forURL, _ bool) (int32, error) {
		from, to := elements[byte](t, in), elements[byte](t, out)
		if start < 0 || start > end || int(end) > len(from) || outStart < 0 || int(outStart) > len(to) || in == out {
			return 0, vm.ErrDeclined
		}
		from, to = from[start:end], to[outStart:]
		return int32(a.choose(forURL).decode(to, from[:min(len(from), len(to)/3*4, piece)])), nil
	})
}
