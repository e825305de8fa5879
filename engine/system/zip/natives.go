// Package zip holds the natives of java.util.zip.
package zip

import (
	"actorjvm/engine/system/bridge"
	"actorjvm/engine/vm"
	"actorjvm/engine/zstream"
)

// Zip is the compression streams of one VM.
type Zip struct {
	inflaters bridge.Registry[zstream.Inflater]
	deflaters bridge.Registry[zstream.Deflater]
	writers   zstream.Writers
	scratch   bridge.Scratch
}

// Natives lists the natives of a class.
func (z *Zip) Natives(class string) []vm.Native {
	switch class {
	case "java/util/zip/CRC32":
		return z.checksumNatives("updateBytes0", "updateByteBuffer0", updateCRC32)
	case "java/util/zip/Adler32":
		return z.checksumNatives("updateBytes", "updateByteBuffer", updateAdler32)
	case "java/util/zip/Inflater":
		return z.inflaterNatives()
	case "java/util/zip/Deflater":
		return z.deflaterNatives()
	}
	return nil
}
