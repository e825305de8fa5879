package classfile

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestDescriptors(t *testing.T) {
	const method = "(I[[JLa)b;D)[Ljava/lang/String;"
	params, result := SplitDescriptor(method)
	if !slices.Equal(params, []string{"I", "[[J", "La)b;", "D"}) || SourceName(result) != "java.lang.String[]" {
		t.Errorf("split into %q, %q", params, result)
	}
	if letters, last := Shape(method); letters != "ILLD" || last != 'L' || ParameterSlots(method) != 5 {
		t.Errorf("shape %s %c, %d slots", letters, last, ParameterSlots(method))
	}
	for _, good := range []string{method, "()V", "(" + strings.Repeat("[", 255) + "I)Z"} {
		if !ValidMethodDescriptor(good) {
			t.Errorf("refused %q", good)
		}
	}
	for _, bad := range []string{"", "(", "()", "V", "I)V", "(V)V", "(IV", "()[V", "()VV", "(L;)V", "(La)V", "(La.b;)V", "(La/;)V", "([)V", "()" + strings.Repeat("[", 256) + "I"} {
		if ValidMethodDescriptor(bad) {
			t.Errorf("accepted %q", bad)
		}
	}
}

func TestModifiedUTF8(t *testing.T) {
	if got := EncodeUTF16([]uint16{0, 'a', 0xE9, 0xD83D, 0xDE00}); got != "\xc0\x80aé\xed\xa0\xbd\xed\xb8\x80" {
		t.Errorf("encoded as %q", got)
	}
	for _, bad := range []string{"\x00", "\x80", "\xc3", "\xe2\x82", "\xf0\x9f\x98\x80", "\xe0\x80\x80"} {
		if validUTF8(bad, Java8) {
			t.Errorf("accepted %q", bad)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		units := make([]uint16, random.IntN(8))
		for i := range units {
			units[i] = uint16(random.Uint32()) >> random.IntN(17)
		}
		if text := EncodeUTF16(units); !validUTF8(text, Java8) || !slices.Equal(DecodeUTF16(text), units) {
			t.Fatalf("%x does not survive as %q", units, text)
		}
	}
}
