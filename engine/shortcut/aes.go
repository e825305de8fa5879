package shortcut

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"math/bits"
	"sync/atomic"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const aesClass = "com/sun/crypto/provider/AESCrypt"

// keyCache keeps the schedules of the keys in use, by where their ciphers lie. Making one costs as much as 100 blocks.
type keyCache [251]atomic.Pointer[schedule]

type schedule struct {
	key []byte
	cipher.Block
}

// blockOf is nil for a cipher that is not AES, or that has no key yet.
func (k *keyCache) blockOf(t *vm.Thread, algorithm heap.Ref) cipher.Block {
	if algorithm == heap.Null || t.ClassOf(algorithm).Name != aesClass {
		return nil
	}
	key, slot := bytesIn(t, algorithm, "lastKey"), &k[int(algorithm)%len(k)]
	if known := slot.Load(); known != nil && subtle.ConstantTimeCompare(known.key, key) == 1 {
		return known.Block
	}
	key = bytes.Clone(key)
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil
	}
	slot.Store(&schedule{key, block})
	return block
}

func (k *keyCache) blockShortcuts() []vm.Native {
	shortcut := func(name string, crypt func(_ cipher.Block, to, from []byte)) vm.Native {
		return vm.Proc5(name, func(t *vm.Thread, algorithm, in heap.Ref, inStart int32, out heap.Ref, outStart int32) error {
			block := k.blockOf(t, algorithm)
			source, inFits := runOf(t, in, inStart, aes.BlockSize)
			target, outFits := runOf(t, out, outStart, aes.BlockSize)
			if block == nil || !inFits || !outFits {
				return vm.ErrDeclined
			}
			data := target.slice(0, aes.BlockSize)
			copy(data, source.slice(0, aes.BlockSize))
			crypt(block, data, data)
			return nil
		})
	}
	return []vm.Native{shortcut("implEncryptBlock", cipher.Block.Encrypt), shortcut("implDecryptBlock", cipher.Block.Decrypt)}
}

// modeStep does a piece of a mode's work, and updates the Java object of the mode. The two slices are
// the same or apart. It reports false, with nothing changed, if the object or the length is not as expected.
type modeStep func(t *vm.Thread, mode heap.Ref, block cipher.Block, to, from []byte) bool

func (k *keyCache) mode(name string, step modeStep) vm.Native {
	return vm.Func6(name, func(t *vm.Thread, mode, in heap.Ref, inStart, length int32, out heap.Ref, outStart int32) (int32, error) {
		block := k.blockOf(t, refIn(t, mode, "embeddedCipher", "Lcom/sun/crypto/provider/SymmetricCipher;"))
		source, inFits := runOf(t, in, inStart, int(length))
		target, outFits := runOf(t, out, outStart, int(length))
		overtakes := in == out && outStart > inStart && outStart-inStart < length
		if block == nil || !inFits || !outFits || overtakes {
			return 0, vm.ErrDeclined
		}
		kept, done := t.Keep(mode), true
		inPieces(t, int(length), func(from, to int) {
			output, input := target.slice(from, to), source.slice(from, to)
			if in == out && inStart > outStart && inStart-outStart < length {
				input = append(t.Buffer(len(input))[:0], input...) // Go's ciphers allow no overlap
			}
			done = done && step(t, kept.Get(), block, output, input)
		})
		if !done {
			return 0, vm.ErrDeclined
		}
		return length, nil
	})
}

func encryptEach(_ *vm.Thread, _ heap.Ref, block cipher.Block, to, from []byte) bool {
	for i := 0; i+aes.BlockSize <= len(from); i += aes.BlockSize {
		block.Encrypt(to[i:], from[i:])
	}
	return true
}

func decryptEach(_ *vm.Thread, _ heap.Ref, block cipher.Block, to, from []byte) bool {
	for i := 0; i+aes.BlockSize <= len(from); i += aes.BlockSize {
		block.Decrypt(to[i:], from[i:])
	}
	return true
}

// chainOf is the last block of cipher text, or nil.
func chainOf(t *vm.Thread, mode heap.Ref, text []byte) []byte {
	if chain := bytesIn(t, mode, "r"); len(chain) == aes.BlockSize && len(text)%aes.BlockSize == 0 {
		return chain
	}
	return nil
}

func encryptChained(t *vm.Thread, mode heap.Ref, block cipher.Block, to, from []byte) bool {
	chain := chainOf(t, mode, from)
	if chain != nil {
		cipher.NewCBCEncrypter(block, chain).CryptBlocks(to, from)
		copy(chain, to[len(to)-aes.BlockSize:])
	}
	return chain != nil
}

func decryptChained(t *vm.Thread, mode heap.Ref, block cipher.Block, to, from []byte) bool {
	chain := chainOf(t, mode, from)
	if chain != nil {
		decrypter := cipher.NewCBCDecrypter(block, chain)
		copy(chain, from[len(from)-aes.BlockSize:])
		decrypter.CryptBlocks(to, from)
	}
	return chain != nil
}

// applyCounter uses up the mode's last block of key stream, does whole blocks, and starts one for the rest.
func applyCounter(t *vm.Thread, mode heap.Ref, block cipher.Block, to, from []byte) bool {
	counter, stream, used := bytesIn(t, mode, "counter"), bytesIn(t, mode, "encryptedCounter"), field[int32](t, mode, "used", "I")
	if len(counter) != aes.BlockSize || len(stream) != aes.BlockSize || used == nil {
		return false
	}
	spent := min(uint32(*used), aes.BlockSize)
	head := subtle.XORBytes(to, from, stream[spent:])
	*used, to, from = int32(spent)+int32(head), to[head:], from[head:]
	// Setting a stream up costs as much as a few blocks.
	if whole := len(from) &^ (aes.BlockSize - 1); whole >= 8*aes.BlockSize {
		cipher.NewCTR(block, counter).XORKeyStream(to, from[:whole])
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
