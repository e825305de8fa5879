package check

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
)

// tokenVersion changes whenever the same numbers would give another execution.
const tokenVersion = "v1."

// Token names an execution. Only spoiled executions change the snapshot, so those before it are all that a replay must repeat.
type Token struct {
	sequential, ignoreRaces bool
	seed                    uint64
	digest                  uint32
	// executions are the spoiled ones and then the one that is meant. Each is twice its number, plus one if its reads were all made fresh.
	executions []uint64
}

func (t Token) String() string {
	var flags uint64
	if t.sequential {
		flags |= 1
	}
	if t.ignoreRaces {
		flags |= 2
	}
	var data []byte
	for _, number := range append([]uint64{flags, t.seed, uint64(t.digest)}, t.executions...) {
		data = binary.AppendUvarint(data, number)
	}
	return tokenVersion + base64.RawURLEncoding.EncodeToString(append(data, byte(crc32.ChecksumIEEE(data))))
}

// ParseToken reads what String gives.
func ParseToken(text string) (Token, error) {
	encoded, current := strings.CutPrefix(text, tokenVersion)
	if !current {
		return Token{}, fmt.Errorf("%q is no replay token of this version of ajvm, whose tokens start with %q", text, tokenVersion)
	}
	damaged := errors.New("the replay token is damaged or cut short")
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || len(data) == 0 || data[len(data)-1] != byte(crc32.ChecksumIEEE(data[:len(data)-1])) {
		return Token{}, damaged
	}
	var numbers []uint64
	for data = data[:len(data)-1]; len(data) > 0; {
		number, size := binary.Uvarint(data)
		if size <= 0 {
			return Token{}, damaged
		}
		numbers, data = append(numbers, number), data[size:]
	}
	if len(numbers) < 4 {
		return Token{}, damaged
	}
	return Token{numbers[0]&1 != 0, numbers[0]&2 != 0, numbers[1], uint32(numbers[2]), numbers[3:]}, nil
}
