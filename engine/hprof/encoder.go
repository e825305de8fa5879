package hprof

import (
	"encoding/binary"
	"io"
	"math"
	"strings"
	"time"

	"actorjvm/heap"
)

// An id names an object, a string or a frame. An object's is its distance from the heap's base.
type id uint64

const (
	idSize              = 8
	firstSyntheticID id = 1 << (32 + heap.WordShift)
)

func idOf(r heap.Ref) id { return id(r) << heap.WordShift }

type tag byte

// The tags of records.
const (
	tagString     tag = 0x01
	tagLoadClass  tag = 0x02
	tagFrame      tag = 0x04
	tagStackTrace tag = 0x05
	tagSegment    tag = 0x1c
	tagEnd        tag = 0x2c
)

// The tags of the entries in a segment.
const (
	tagRootGlobal     tag = 0x01
	tagRootFrame      tag = 0x03
	tagRootNative     tag = 0x04
	tagRootClass      tag = 0x05
	tagRootThread     tag = 0x08
	tagClass          tag = 0x20
	tagInstance       tag = 0x21
	tagObjectArray    tag = 0x22
	tagPrimitiveArray tag = 0x23
)

// typeOf is the format's code for a descriptor's letter.
func typeOf(kind byte) byte { return byte(strings.IndexByte("..L.ZCFDBSIJ", kind)) }

const (
	bufferSize = 1 << 20
	// largestEntry is what fits in a record, whose length has 32 bits.
	largestEntry = math.MaxUint32
)

// encoder writes big-endian records. After the first failure it writes nothing.
type encoder struct {
	out       io.Writer
	buffer    []byte
	segmented bool // the buffer holds whole entries, which need a segment's header
	err       error
}

func (e *encoder) u1(v byte)   { e.buffer = append(e.buffer, v) }
func (e *encoder) u2(v uint16) { e.buffer = binary.BigEndian.AppendUint16(e.buffer, v) }
func (e *encoder) u4(v uint32) { e.buffer = binary.BigEndian.AppendUint32(e.buffer, v) }
func (e *encoder) u8(v uint64) { e.buffer = binary.BigEndian.AppendUint64(e.buffer, v) }
func (e *encoder) id(v id)     { e.u8(uint64(v)) }

func (e *encoder) header(now time.Time) {
	e.buffer = append(e.buffer, "JAVA PROFILE 1.0.2\x00"...)
	e.u4(idSize)
	e.u8(uint64(now.UnixMilli()))
}

func appendRecordHeader(to []byte, t tag, size int) []byte {
	return binary.BigEndian.AppendUint32(append(to, byte(t), 0, 0, 0, 0), uint32(size)) // the zeros are its time
}

func (e *encoder) record(t tag, size int) {
	e.spill()
	e.buffer = appendRecordHeader(e.buffer, t, size)
}

func (e *encoder) entry(t tag) {
	e.spill()
	e.u1(byte(t))
}

// largeEntry gives an entry a segment of its own, so that write may spill in the middle of it.
func (e *encoder) largeEntry(t tag, size int, write func()) {
	e.setSegmented(false)
	e.record(tagSegment, size)
	e.u1(byte(t))
	write()
	e.setSegmented(true)
}

func (e *encoder) setSegmented(segmented bool) {
	e.flush()
	e.segmented = segmented
}

func (e *encoder) spill() {
	if len(e.buffer) >= bufferSize {
		e.flush()
	}
}

func (e *encoder) flush() {
	if e.segmented && len(e.buffer) > 0 {
		e.write(appendRecordHeader(nil, tagSegment, len(e.buffer)))
	}
	e.write(e.buffer)
	e.buffer = e.buffer[:0]
}

func (e *encoder) write(data []byte) {
	if e.err == nil {
		_, e.err = e.out.Write(data)
	}
}

func (e *encoder) end() error {
	e.setSegmented(false)
	e.record(tagEnd, 0)
	e.flush()
	return e.err
}
