package report

import (
	"strconv"
	"strings"
	"time"
)

// Heap is the heap around a pause, in bytes.
type Heap struct {
	Before   uint64 `json:"before"`
	After    uint64 `json:"after"`
	Capacity uint64 `json:"capacity"`
	Old      uint64 `json:"old,omitempty"` // the old generation's part of After
	Split    bool   `json:"split"`         // Old is known
}

// A Pause is one stop of the world.
type Pause struct {
	At          time.Duration `json:"at_ns"` // its start; in a log without times, as many seconds as its number
	Total       time.Duration `json:"total_ns"`
	ToStop      time.Duration `json:"time_to_stop_ns"`
	Whole       bool          `json:"whole"` // Total includes the wait for threads
	Cause       string        `json:"cause"`
	Collections int           `json:"collections"`
	Thread      string        `json:"last_thread,omitempty"`
	Frame       string        `json:"last_frame,omitempty"`
	Heap        Heap          `json:"heap,omitzero"`

	longest time.Duration // of its collections
}

// include adds the next collection in the pause. A full one gives the cause, or else the longest.
func (p *Pause) include(c Pause) {
	if isFull(c.Cause) || !isFull(p.Cause) && c.Total >= p.longest {
		p.Cause, p.longest = c.Cause, c.Total
	}
	if p.Collections++; p.Collections > 1 {
		c.Heap.Before = p.Heap.Before
	}
	if !c.Heap.Split && p.Heap.Split { // the text of a marking pause has no generations
		c.Heap.Old, c.Heap.Split = min(p.Heap.Old, c.Heap.After), true
	}
	p.Heap = c.Heap
}

func isFull(cause string) bool { return strings.HasPrefix(cause, "Full") }

func (p Pause) detached() Pause {
	p.Cause, p.Thread, p.Frame = kept(p.Cause), kept(p.Thread), kept(p.Frame)
	return p
}

func (p Pause) hasCulprit() bool { return p.Thread != "" || p.Frame != "" }

func (p Pause) culprit() string {
	if p.Frame == "" {
		return strconv.Quote(p.Thread)
	}
	return strconv.Quote(p.Thread) + " at " + p.Frame
}
