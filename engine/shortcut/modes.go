package shortcut

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"math"
	"math/bits"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// modeStep does a piece of a mode's work, and updates the Java object of the mode. The two slices are
// the same or apart. It reports false, with nothing changed, if the object or the length is not as expected.
type modeStep func(t *vm.Thread, mode heap.Ref, block keyedAES, to, from []byte) bool

func (k *keyCache) mode(name string, step modeStep) vm.Native {
	return vm.Func6(name, func(t *vm.Thread, mode, in heap.Ref, inStart, length int32, out heap.Ref, outStart int32) (int32, error) {
		source, inFits := runOf(t, in, inStart, int(length))
		target, outFits := runOf(t, out, outStart, int(length))
		overtakes := in == out && outStart > inStart && outStart-inStart < length
		if !inFits || !outFits || overtakes {
			return 0, vm.ErrDeclined
		}
		kept, done := t.Keep(mode), true
		inPieces(t, int(length), func(from, to int) {
			block := k.keyed(t, refIn(t, kept.Get(), "embeddedCipher", "Lcom/sun/crypto/provider/SymmetricCipher;"))
			output, input := target.slice(from, to), source.slice(from, to)
			if in == out && inStart > outStart && inStart-outStart < length {
				input = append(t.Buffer(len(input))[:0], input...) // Go's ciphers allow no overlap
			}
			done = done && block.Block != nil && step(t, kept.Get(), block, output, input)
		})
		if !done {
			return 0, vm.ErrDeclined
		}
		return length, nil
	})
}

func encryptEach(_ *vm.Thread, _ heap.Ref, block keyedAES, to, from []byte) bool {
	block.cryptEach(to, from, encryptGroups, block.Encrypt)
	return true
}

func decryptEach(_ *vm.Thread, _ heap.Ref, block keyedAES, to, from []byte) bool {
	block.cryptEach(to, from, decryptGroups, block.Decrypt)
	return true
}

// chainOf is the last block of cipher text, or nil.
func chainOf(t *vm.Thread, mode heap.Ref, text []byte) []byte {
	if chain := bytesIn(t, mode, "r"); len(chain) == aes.BlockSize && len(text)%aes.BlockSize == 0 {
		return chain
	}
	return nil
}

func encryptChained(t *vm.Thread, mode heap.Ref, block keyedAES, to, from []byte) bool {
	chain := chainOf(t, mode, from)
	if chain != nil {
		cipher.NewCBCEncrypter(block.Block, chain).CryptBlocks(to, from)
		copy(chain, to[len(to)-aes.BlockSize:])
	}
	return chain != nil
}

// stage is how many bytes go through a buffer on the stack at a time.
const stage = 4 * group

func decryptChained(t *vm.Thread, mode heap.Ref, block keyedAES, to, from []byte) bool {
	chain := chainOf(t, mode, from)
	if chain == nil {
		return false
	}
	var earlier [stage]byte // each block's predecessor, which decrypting in place would overwrite
	for ; len(from) > 0; to, from = to[min(len(from), stage):], from[min(len(from), stage):] {
		text := from[:min(len(from), stage)]
		copy(earlier[copy(earlier[:], chain):], text)
		copy(chain, text[len(text)-aes.BlockSize:])
		block.cryptEach(to, text, decryptGroups, block.Decrypt)
		subtle.XORBytes(to, to[:len(text)], earlier[:])
	}
	return true
}

// applyCounter uses up the mode's last block of key stream, does whole blocks, and starts one for the rest.
func applyCounter(t *vm.Thread, mode heap.Ref, block keyedAES, to, from []byte) bool {
	counter, stream, used := bytesIn(t, mode, "counter"), bytesIn(t, mode, "encryptedCounter"), field[int32](t, mode, "used", "I")
	if len(counter) != aes.BlockSize || len(stream) != aes.BlockSize || used == nil {
		return false
	}
	spent := min(uint32(*used), aes.BlockSize)
	head := subtle.XORBytes(to, from, stream[spent:])
	*used, to, from = int32(spent)+int32(head), to[head:], from[head:]
	if done, low := block.inGroups(len(from)), binary.BigEndian.Uint64(counter[8:]); done > 0 && low < math.MaxUint64-piece {
		countGroups(block.roundKeys, to[:done], from[:done], binary.BigEndian.Uint64(counter), low)
		advance(counter, done/aes.BlockSize)
		to, from = to[done:], from[done:]
	}
	// Setting a stream up costs as much as a few blocks.
	if whole := len(from) &^ (aes.BlockSize - 1); whole >= 8*aes.BlockSize {
		cipher.NewCTR(block.Block, counter).XORKeyStream(to, from[:whole])
		advance(counter, whole/aes.BlockSize)
		to, from = to[whole:], from[whole:]
	}
	for len(from) > 0 {
		block.Encrypt(stream, counter)
		advance(counter, 1)
		done := subtle.XORBytes(to, from, stream)
		*used, to, from = int32(done), to[done:], from[done:]
	}
	return true
}

func advance(counter []byte, blocks int) {
	low, carry := bits.Add64(binary.BigEndian.Uint64(counter[8:]), uint64(blocks), 0)
	binary.BigEndian.PutUint64(counter, binary.BigEndian.Uint64(counter)+carry)
	binary.BigEndian.PutUint64(counter[8:], low)
}
