package zstream

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

// damaged returns stream cut short, or with some bits flipped, mostly in its headers.
func (g generator) damaged(stream []byte) []byte {
	stream = slices.Clone(stream)
	if g.IntN(4) == 0 {
		return stream[:g.IntN(len(stream)+1)]
	}
	for range 1 + g.IntN(3) {
		stream[g.size(12)%len(stream)] ^= 1 << g.IntN(8)
	}
	return stream
}

func TestDamagedStreamsEndAsInZlib(t *testing.T) {
	g := newGenerator()
	var requests []byte
	var got []string
	messages := map[error]bool{}
	try := func(stream []byte, nowrap bool) {
		requests, _ = binary.Append(requests, binary.BigEndian, nowrap)
		requests = append(binary.BigEndian.AppendUint32(requests, uint32(len(stream))), stream...)
		z := NewInflater(nowrap)
		r := g.inflate(t, z, stream, nil)
		ending := fmt.Sprint(r.finished, r.consumed, z.Adler())
		if r.err != nil {
			ending, messages[r.err] = r.err.Error(), true
		}
		got = append(got, fmt.Sprint(len(r.data), crc32.ChecksumIEEE(r.data), " ", ending))
	}
	try([]byte{0x79, 0x18}, false) // headers that pass their own check
	try([]byte{0x88, 0x1c}, false)
	for i := range 300 {
		data, nowrap := g.data(g.size(13)), i%2 == 0
		ours := g.deflate(t, newDeflater(t, g.IntN(10), DefaultStrategy, nowrap), data, Finish)
		for _, stream := range [][]byte{ours, g.compressed(t, data, nowrap)} {
			try(stream, nowrap)
			for range 25 {
				try(g.damaged(stream), nowrap)
			}
		}
	}
	if len(messages) != 15 {
		t.Errorf("only %d of zlib's 15 errors were provoked: %v", len(messages), messages)
	}

	want := strings.Split(classtest.Java(t, requests, "testdata/Reference.java"), "\n")
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("stream %d: got %q, zlib %q", i, got[i], want[i])
		}
	}
}
