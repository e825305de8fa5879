package check

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"strings"

	"actorjvm/actors"
	"actorjvm/heap"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/model"
)

// A token is its version, and in base 64 some varints and the low byte of their CRC. The numbers are the flags, the seed,
// the digest and the executions. Version 2 has more flags. With that for an exhaustive search, a deflated trail stands for the executions.
const (
	firstVersion = "v1."
	tokenVersion = "v2."
)

const (
	sequentialFlag = 1 << iota
	ignoreRacesFlag
	restoredFlag
	exhaustiveFlag
	shortTurnsFlag
	wholeCallsFlag
	measuredFlag
)

// Token names an execution. Only spoiled executions change the snapshot, so those before it are all that a replay must repeat.
type Token struct {
	sequential, ignoreRaces bool
	restored                bool
	// Without these, the token is from before sample.Parameters.EvenTurns or Unmeasured could be off, or before snapshot.WholeCalls.
	shortTurns, measured, wholeCalls bool
	seed                             uint64
	digest                           uint32
	// executions are the spoiled ones and then the one that is meant.
	executions []draw
	// trail stands for the seed and the executions if the search was exhaustive.
	trail []explore.Script
}

// Restored reports whether the VM started from a snapshot, as that of a replay then must.
func (t Token) Restored() bool { return t.restored }

func appendNumbers[N ~uint64](data []byte, numbers ...N) []byte {
	for _, number := range numbers {
		data = binary.AppendUvarint(data, uint64(number))
	}
	return data
}

func flagIf(set bool, flag uint64) uint64 {
	if set {
		return flag
	}
	return 0
}

func (t Token) String() string {
	flags := flagIf(t.sequential, sequentialFlag) | flagIf(t.ignoreRaces, ignoreRacesFlag) | flagIf(t.restored, restoredFlag) |
		flagIf(t.trail != nil, exhaustiveFlag) | flagIf(t.shortTurns, shortTurnsFlag) | flagIf(t.wholeCalls, wholeCallsFlag) | flagIf(t.measured, measuredFlag)
	data := appendNumbers(appendNumbers(nil, flags, t.seed, uint64(t.digest)), t.executions...)
	if t.trail != nil {
		data = append(data, deflated(t.trail)...)
	}
	return tokenVersion + base64.RawURLEncoding.EncodeToString(append(data, byte(crc32.ChecksumIEEE(data))))
}

// deflated has for each script its picks and its commitments, each list after its length.
func deflated(trail []explore.Script) []byte {
	var data []byte
	for _, script := range trail {
		data = appendNumbers(data, uint64(len(script.Picks)))
		for _, pick := range script.Picks {
			data = appendNumbers(data, uint64(pick))
		}
		data = appendNumbers(data, uint64(len(script.Commitments)))
		for _, c := range script.Commitments {
			for _, n := range [...]model.Name{c.Read, c.Write} {
				data = appendNumbers(data, uint64(n.Thread), uint64(n.Object), uint64(n.Class), uint64(n.Offset), n.Value, uint64(n.Nth))
			}
			data = appendNumbers(data, flagIf(c.Early, 1))
		}
	}
	// The level is valid, and a Buffer cannot fail.
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

// numbers reads varints, and gives zeros once it has failed.
type numbers struct {
	data   []byte
	failed bool
}

func (n *numbers) next() uint64 {
	number, size := binary.Uvarint(n.data)
	if size <= 0 {
		n.data, n.failed = nil, true
		return 0
	}
	n.data = n.data[size:]
	return number
}

// small is a count or an index, which the bounds of an execution keep far below this.
func (n *numbers) small() int { return int(min(n.next(), model.MaxThreads*model.MaxEvents)) }

func (n *numbers) name() model.Name {
	return model.Name{
		Thread:   n.small(),
		Variable: actors.Variable{Object: heap.Ref(n.next()), Class: heap.ClassID(n.next()), Offset: heap.Offset(n.next())},
		Value:    n.next(), Nth: n.small(),
	}
}

func (n *numbers) script() (s explore.Script) {
	for left := n.small(); left > 0 && !n.failed; left-- {
		s.Picks = append(s.Picks, n.small())
	}
	for left := n.small(); left > 0 && !n.failed; left-- {
		s.Commitments = append(s.Commitments, model.Commitment{Read: n.name(), Write: n.name(), Early: n.next() != 0})
	}
	return s
}

// ParseToken reads what String gives, or gave in an earlier version.
func ParseToken(text string) (Token, error) {
	if !strings.HasPrefix(text, tokenVersion) && !strings.HasPrefix(text, firstVersion) {
		return Token{}, fmt.Errorf("%q is no replay token of this version of ajvm, whose tokens start with %q", text, tokenVersion)
	}
	damaged := errors.New("the replay token is damaged or cut short")
	data, err := base64.RawURLEncoding.DecodeString(text[len(tokenVersion):])
	if err != nil || len(data) == 0 || data[len(data)-1] != byte(crc32.ChecksumIEEE(data[:len(data)-1])) {
		return Token{}, damaged
	}
	n := numbers{data: data[:len(data)-1]}
	flags := n.next()
	t := Token{
		sequential: flags&sequentialFlag != 0, ignoreRaces: flags&ignoreRacesFlag != 0, restored: flags&restoredFlag != 0,
		shortTurns: flags&shortTurnsFlag != 0, wholeCalls: flags&wholeCallsFlag != 0, measured: flags&measuredFlag != 0,
		seed: n.next(), digest: uint32(n.next()),
	}
	if flags&exhaustiveFlag != 0 {
		n.data, err = io.ReadAll(flate.NewReader(bytes.NewReader(n.data)))
		for len(n.data) > 0 {
			t.trail = append(t.trail, n.script())
		}
	}
	for len(n.data) > 0 {
		t.executions = append(t.executions, draw(n.next()))
	}
	if err != nil || n.failed || t.trail == nil && t.executions == nil {
		return Token{}, damaged
	}
	return t, nil
}
