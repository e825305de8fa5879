package shortcut

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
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

// group is the bytes that AVX-512 works on at once. Go's library takes most modes one block at a time.
const group = 512

// keyedAES is a cipher with its key, until the next safepoint.
type keyedAES struct {
	cipher.Block
	// roundKeys is the Java object's schedule for its direction, if the processor can take groups.
	roundKeys []uint32
}

func (k *keyCache) keyed(t *vm.Thread, algorithm heap.Ref) (c keyedAES) {
	if c.Block = k.blockOf(t, algorithm); c.Block != nil && hasWideAES() {
		if keys := elements[uint32](t, refIn(t, algorithm, "K", "[I")); len(keys) == 44 || len(keys) == 52 || len(keys) == 60 {
			c.roundKeys = keys
		}
	}
	return c
}

// inGroups is how many of so many bytes can be taken in groups.
func (c keyedAES) inGroups(length int) int {
	if c.roundKeys == nil {
		return 0
	}
	return length &^ (group - 1)
}

// cryptEach takes each whole block by itself.
func (c keyedAES) cryptEach(to, from []byte, groups func(keys []uint32, to, from []byte), block func(to, from []byte)) {
	done := c.inGroups(len(from))
	if done > 0 {
		groups(c.roundKeys, to[:done], from[:done])
	}
	for ; done+aes.BlockSize <= len(from); done += aes.BlockSize {
		block(to[done:], from[done:])
	}
}
