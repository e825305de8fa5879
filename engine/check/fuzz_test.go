package check

import (
	"encoding/base64"
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func FuzzSuppressions(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, text string) {
		var clean, untidy Suppressions
		first, second := clean.Add(text), untidy.Add(strings.ReplaceAll(text, "\n", " \t\r\n\r\n"))
		if (first == nil) != (second == nil) || !reflect.DeepEqual(clean, untidy) {
			t.Errorf("%q gives %v, %v, and with more blanks %v, %v", text, clean, first, untidy, second)
		}
	}, "version 1\n# why\nclass a.B*\nfield a.B$C.d # why\n")
}

// FuzzToken adds the checksum itself, or it would seldom get past it.
func FuzzToken(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, data []byte) {
		text := tokenVersion + base64.RawURLEncoding.EncodeToString(append(data[:len(data):len(data)], byte(crc32.ChecksumIEEE(data))))
		if token, err := ParseToken(text); err == nil {
			if again, err := ParseToken(token.String()); err != nil || !reflect.DeepEqual(again, token) {
				t.Errorf("%s is %+v, and then %+v, %v", text, token, again, err)
			}
		}
	}, []byte{2, 1, 0xf4, 0x8f, 0xd4, 0xe9, 6, 0, 0x6e})
}
