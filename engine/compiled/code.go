// Package compiled owns generated code once it exists: its memory, the way in and out of it,
// and the tables by which the VM reads its frames.
//
// Generated code never calls Go. It leaves with a Reason and is entered again through a stub.
// A compiled frame has a fixed size and saves no registers. A call returns its result in one register
// with the carry flag clear, or an exception there with the flag set.
package compiled

import (
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// NoLoop is the Loop of code that is entered by a call.
const NoLoop = -1

// Code is a compiled method.
type Code struct {
	Body *regcode.Body
	// Loop is the instruction at which on-stack replacement enters. The one argument is then
	// the address of the interpreted frame's registers.
	Loop        int
	Tier        Tier
	Start       mem.Addr
	Size        int
	FrameSize   mem.Addr // without the return address
	Sites       []Site   // by Return
	Constants   []uint64
	Assumptions []classloader.Assumption
	// Roots and Unloadable are the objects and classes that the code stops with. Only its frames keep them alive.
	Roots      []heap.Root
	Unloadable []*classloader.Class
	// Mentioned ids are given to no new class while the code exists, which would take it for the old one.
	Mentioned []heap.ClassID

	stopped atomic.Bool
}

// Stopped implements classloader.Dependent.
func (c *Code) Stopped() bool { return c.stopped.Load() }

// MarkStopped reports whether this call is the one that stopped c.
func (c *Code) MarkStopped() bool { return !c.stopped.Swap(true) }

// SiteAt finds a site by its return address. A call that has been patched to leave
// returns from the patch, a little further on.
func (c *Code) SiteAt(pc mem.Addr) (site *Site, patched bool) {
	offset, i := uint32(pc-c.Start), 0
	for count := len(c.Sites); count > 1; count -= count / 2 {
		if c.Sites[i+count/2].Return <= offset {
			i += count / 2
		}
	}
	return &c.Sites[i], c.Sites[i].Return != offset
}
