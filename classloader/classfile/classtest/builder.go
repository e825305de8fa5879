package classtest

import (
	"math/rand/v2"

	"actorjvm/classloader/classfile/writer"
)

// Builder builds a class by hand.
type Builder = writer.Builder

// NewClass starts a public class of version 52.
func NewClass(name, super string) *Builder { return writer.NewClass(name, super) }

// U2 encodes two-byte items.
func U2(values ...uint16) []byte { return writer.U2(values...) }

// Damage changes one byte of data, mostly to a value nearby, which is likelier to get past the first checks.
func Damage(random *rand.Rand, data []byte) {
	switch b := &data[random.IntN(len(data))]; random.IntN(4) {
	case 0:
		*b = byte(random.Uint32())
	case 1:
		*b ^= 1 << random.IntN(8)
	case 2:
		*b += byte(1 + random.IntN(4))
	default:
		*b -= byte(1 + random.IntN(4))
	}
}
