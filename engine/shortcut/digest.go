package shortcut

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding"
	"encoding/binary"
	"hash"
	"sync"

	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// The classes that declare a digest's state. SHA-224, SHA-384 and the like differ only in how they start and end.
const (
	md5Class    = "sun/security/provider/MD5"
	sha1Class   = "sun/security/provider/SHA"
	sha256Class = "sun/security/provider/SHA2"
	sha512Class = "sun/security/provider/SHA5"
)

// digests has the idle compressors of each algorithm.
type digests struct{ md5, sha1, sha256, sha512 sync.Pool }

// resumable is a hash whose state can be set and read. Go keeps the form of that stable.
type resumable interface {
	hash.Hash
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// stateStart is where the words of a marshalled hash begin. They are big-endian.
const stateStart = 4

// compressor advances a Java digest's words with a Go hash.
type compressor struct {
	resumable
	marshalled []byte
	pool       *sync.Pool
}

// borrow finds a compressor and the array of a digest's words. It is nil for other algorithms.
func (d *digests) borrow(t *vm.Thread, digest heap.Ref) (*compressor, heap.Ref) {
	state := t.ClassOf(digest).FieldNamed("state")
	if state == nil {
		return nil, heap.Null
	}
	var pool *sync.Pool
	var newHash func() hash.Hash
	switch state.Class.Name {
	case md5Class:
		pool, newHash = &d.md5, md5.New
	case sha1Class:
		pool, newHash = &d.sha1, sha1.New
	case sha256Class:
		pool, newHash = &d.sha256, sha256.New
	case sha512Class:
		pool, newHash = &d.sha512, sha512.New
	default:
		return nil, heap.Null
	}
	c, idle := pool.Get().(*compressor)
	if !idle {
		c = &compressor{resumable: newHash().(resumable), pool: pool}
		c.marshalled, _ = c.AppendBinary(nil)
	}
	return c, vm.Get[heap.Ref](t, digest, state.Offset)
}

// compress takes whole blocks, so the hash never holds any input back. None of its methods can fail.
func (c *compressor) compress(t *vm.Thread, state heap.Ref, blocks []byte) {
	var ints []uint32
	var longs []uint64
	if c.BlockSize() == sha512.BlockSize {
		longs = elements[uint64](t, state)
	} else {
		ints = elements[uint32](t, state)
	}
	words := c.marshalled[stateStart:]
	for i, word := range ints {
		binary.BigEndian.PutUint32(words[4*i:], word)
	}
	for i, word := range longs {
		binary.BigEndian.PutUint64(words[8*i:], word)
	}
	_ = c.UnmarshalBinary(c.marshalled)
	_, _ = c.Write(blocks)
	c.marshalled, _ = c.AppendBinary(c.marshalled[:0])
	for i := range ints {
		ints[i] = binary.BigEndian.Uint32(words[4*i:])
	}
	for i := range longs {
		longs[i] = binary.BigEndian.Uint64(words[8*i:])
	}
}

// compressBlocks takes each block that starts by last, and returns where the next would.
func (d *digests) compressBlocks(t *vm.Thread, digest, data heap.Ref, start, last int32) (int32, error) {
	c, words := d.borrow(t, digest)
	if c == nil {
		return 0, vm.ErrDeclined
	}
	defer c.pool.Put(c)
	length := (int(last) - int(start) + c.BlockSize()) &^ (c.BlockSize() - 1)
	input, fits := runOf(t, data, start, length)
	if !fits {
		return 0, vm.ErrDeclined
	}
	state := t.Keep(words)
	inPieces(t, length, func(from, to int) { c.compress(t, state.Get(), input.slice(from, to)) })
	return start + int32(length), nil
}

func (d *digests) compressBlock(t *vm.Thread, digest, data heap.Ref, start int32) error {
	_, err := d.compressBlocks(t, digest, data, start, start)
	return err
}
