// Package hprof writes heap dumps in the format "JAVA PROFILE 1.0.2", which heap analysers read.
//
// It traces from the roots through the classes' fields, so it knows nothing of the heap's spaces and works under
// every collector. Unreachable objects are left out.
package hprof

import (
	"io"
	"os"
	"time"

	"actorjvm/classloader"
	"actorjvm/heap"
)

// A Snapshot is a VM whose world is stopped.
type Snapshot struct {
	Time    time.Time
	Heap    heap.Base
	Area    *classloader.Area
	Threads []Thread
	// Held lists what the VM itself keeps alive for as long as a group of classes is, or for good if that is nil.
	Held func(*heap.Group) []heap.Ref
}

// A Thread is a Java thread and what it keeps alive.
type Thread struct {
	Object heap.Ref   // null until it has a java.lang.Thread
	Frames []Frame    // newest first
	Other  []heap.Ref // held by natives or locked
}

// A Frame is a method in progress.
type Frame struct {
	Method *classloader.Method
	Line   int // -1 if unknown, -2 in a native method
	Locals []heap.Ref
}

type dump struct {
	*Snapshot
	encoder
	classes []*classloader.Class
	serials map[heap.Ref]uint32 // of classes, by mirror
	names   map[string]id
	shapes  map[*classloader.Class]*shape
	groups  map[*heap.Group]id
	reached heap.RefSet
	waiting []heap.Ref // reached and not yet written
	lastID  id
}

// Create makes the file for a dump. It replaces none, and is its owner's alone, since a heap holds the program's secrets.
func Create(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

// Write writes the dump.
func Write(w io.Writer, s *Snapshot) error {
	d := &dump{
		Snapshot: s, encoder: encoder{out: w}, lastID: firstSyntheticID, serials: map[heap.Ref]uint32{},
		names: map[string]id{}, shapes: map[*classloader.Class]*shape{}, groups: map[*heap.Group]id{},
	}
	d.header(s.Time)
	// Readers want names, classes and stacks before the first segment.
	d.loadClasses()
	d.stacks()
	d.setSegmented(true)
	for _, class := range d.classes {
		d.class(class)
	}
	d.heldByGroups()
	d.roots()
	for len(d.waiting) > 0 && d.err == nil {
		last := len(d.waiting) - 1
		object := d.waiting[last]
		d.waiting = d.waiting[:last]
		d.object(object)
	}
	return d.end()
}

// reach returns an object's id, and sees to it that the object is written.
func (d *dump) reach(r heap.Ref) id {
	if r != heap.Null && d.reached.Add(r) {
		d.waiting = append(d.waiting, r)
	}
	return idOf(r)
}

func (d *dump) newID() id {
	d.lastID += heap.WordSize
	return d.lastID
}

// name returns a string's id. Its first use must come before the segments.
func (d *dump) name(text string) id {
	if d.names[text] == 0 {
		d.names[text] = d.newID()
		d.record(tagString, idSize+len(text))
		d.id(d.names[text])
		d.buffer = append(d.buffer, text...)
	}
	return d.names[text]
}
