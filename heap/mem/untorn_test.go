package mem

import (
	"bytes"
	"testing"
)

func TestMoveUntornIsMove(t *testing.T) {
	m, err := Reserve(PageSize)
	if err != nil {
		t.Fatal(err)
	}
	got, want := Slice[byte](m.Start, 160), make([]byte, 160)
	for to := 0; to < 48; to += 2 {
		for from := 0; from < 48; from += 2 {
			for n := 0; n < 100; n += 2 {
				for i := range want {
					got[i], want[i] = byte(i), byte(i)
				}
				MoveUntorn(m.Start.Plus(to), m.Start.Plus(from), n)
				if copy(want[to:], want[from:from+n]); !bytes.Equal(got, want) {
					t.Fatalf("%d bytes from %d to %d: %v", n, from, to, got)
				}
			}
		}
	}
	if err := m.Release(); err != nil {
		t.Error(err)
	}
}
