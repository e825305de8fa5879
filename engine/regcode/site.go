package regcode

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/heap"
)

// Site is what does not fit in an instruction.
type Site struct {
	// Receivers is a virtual call's inline cache, and with Others its type profile.
	Receivers [2]Receiver
	Others    uint32
	Appendix  heap.Root
	Target    *Body
	Args      []Reg
	Cases     *Cases
	// Link is the result of resolution, for as long as the instruction stays Slow.
	Link atomic.Pointer[Link]
}

// Profile is the receivers that a virtual call has cached, the commoner first, and the count of calls on others.
//
//go:norace
func (s *Site) Profile() (receivers []Receiver, others uint32) {
	for i := range s.Receivers {
		if r := &s.Receivers[i]; atomic.LoadUint32((*uint32)(&r.Class)) != 0 {
			receivers = append(receivers, *r)
		}
	}
	if len(receivers) == 2 && receivers[0].Count < receivers[1].Count {
		receivers[0], receivers[1] = receivers[1], receivers[0]
	}
	return receivers, s.Others
}

// Receiver is one entry of an inline cache. Class is written last.
type Receiver struct {
	Class  heap.ClassID
	Count  uint32
	Target *Body
}

// Fill sets an entry that is still empty. Callers take turns.
//
//go:norace
func (r *Receiver) Fill(class heap.ClassID, target *Body) {
	if r.Class == 0 {
		r.Target = target
		atomic.StoreUint32((*uint32)(&r.Class), uint32(class))
	}
}

// Link is a resolved call.
type Link struct {
	Op       Op // the quick form
	Target   *Body
	Appendix heap.Root
	Count    int   // of the arguments in Site.Args that the callee gets
	Failure  error // of a dynamic call site, which must fail alike each time
	// Interface is the one that an interface call names, if selecting Target does not prove that the receiver has it.
	Interface *classloader.Class
}

// HasReceiver reports whether the call's first argument must not be null.
func (l *Link) HasReceiver() bool {
	return l.Op != CallStatic && l.Op != CallAppendix && l.Op != CallLinked
}

// Cases is a switch. The last of Jumps and of Hits is the default's.
type Cases struct {
	Keys  []int32 // ascending
	Dense bool    // Keys has no gaps
	Jumps []int32 // in bytes
	Hits  []uint32
}

// Choose is the position of a key in Keys, or for any other key the default's.
func (c *Cases) Choose(key int32) int {
	low, high := 0, len(c.Keys)
	if c.Dense {
		return int(min(uint32(key-c.Keys[0]), uint32(high)))
	}
	for low < high {
		if middle := (low + high) / 2; c.Keys[middle] < key {
			low = middle + 1
		} else if high = middle; c.Keys[middle] == key {
			return middle
		}
	}
	return len(c.Keys)
}
