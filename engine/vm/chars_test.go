package vm

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unicode/utf16"

	"actorjvm/classloader/classfile"
)

func unitsOf(c Chars) []uint16 {
	units := make([]uint16, c.Len())
	c.CopyTo(units)
	return units
}

func TestCharsSurviveBothEncodings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	odd := []rune{0, 0x7f, 0x80, 0xff, 0x100, 0x7ff, 0x800, 0xffff, 0x1f600}
	for range 5000 {
		runes := make([]rune, random.IntN(40))
		for i := range runes {
			if runes[i] = 'a'; random.IntN(20) == 0 {
				runes[i] = odd[random.IntN(len(odd))]
			}
		}
		standard, units := string(runes), utf16.Encode(runes)
		modified := classfile.EncodeUTF16(units)
		for _, text := range []string{standard, modified} {
			c := charsOf(text)
			if !slices.Equal(unitsOf(c), units) || c.symbol() != modified || c.text() != standard {
				t.Fatalf("%q became %v", text, c)
			}
			if needsTwo := slices.ContainsFunc(runes, func(r rune) bool { return r > 0xff }); needsTwo != (c.coder == wide) {
				t.Fatalf("%q has the coder %d", text, c.coder)
			}
		}
	}
}

func TestStrayBytesAreReplaced(t *testing.T) {
	for text, want := range map[string][]uint16{
		"a\xffb":       {'a', 0xfffd, 'b'},
		"\xe2\x82":     {0xfffd, 0xfffd},
		"\xed\xa0\xbd": {0xd83d},
		"\xc0\xaf":     {0xfffd, 0xfffd}, // too long a form of a slash
		"\xe0\x80\xaf": {0xfffd, 0xfffd, 0xfffd},
	} {
		if got := unitsOf(charsOf(text)); !slices.Equal(got, want) {
			t.Errorf("%q became %x", text, got)
		}
	}
}
