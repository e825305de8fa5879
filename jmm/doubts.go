package jmm

import (
	"actorjvm/actors"
	"actorjvm/heap"
)

// doubts guesses whether a read could see anything but the newest write. For each variable that has been written
// it names the one thread that has no cause to ask. A wrong guess costs a question or a stale read, and nothing else.
type doubts [1 << doubtBits]uint8

const doubtBits = 12

func (d *doubts) about(object heap.Ref, offset heap.Offset) *uint8 {
	return &d[(uint64(object)<<heap.WordShift+uint64(offset))*0x9e3779b97f4a7c15>>(64-doubtBits)]
}

func markOf(sender int) uint8 { return uint8(sender) | 0x80 }

// raise puts a variable in doubt for all but one thread.
func (d *doubts) raise(v actors.Variable, except int) { *d.about(v.Object, v.Offset) = markOf(except) }

func (d *doubts) trouble(sender int, at Location) bool {
	mark := *d.about(at.Object, at.Offset)
	return mark != 0 && mark != markOf(sender)
}
