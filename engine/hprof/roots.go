package hprof

import "actorjvm/heap"

// noStack is the serial number of an empty stack trace, which stands where the format asks who allocated something.
const noStack = 1

func threadSerial(index int) uint32 { return uint32(index + 1) }
func stackSerial(index int) uint32  { return noStack + threadSerial(index) }

func (d *dump) stacks() {
	d.stack(noStack, 0, nil)
	for i, thread := range d.Threads {
		if thread.Object != heap.Null {
			d.stack(stackSerial(i), threadSerial(i), thread.Frames)
		}
	}
}

func (d *dump) stack(serial, thread uint32, frames []Frame) {
	ids := make([]id, len(frames))
	for i, f := range frames {
		ids[i] = d.frame(f)
	}
	d.record(tagStackTrace, 12+len(ids)*idSize)
	d.u4(serial)
	d.u4(thread)
	d.u4(uint32(len(ids)))
	for _, frame := range ids {
		d.id(frame)
	}
}

func (d *dump) frame(f Frame) id {
	const nativeLine, nativeLineInDump = -2, -3
	if f.Line == nativeLine {
		f.Line = nativeLineInDump
	}
	class := f.Method.Class
	ids := [...]id{d.newID(), d.name(f.Method.Name), d.name(f.Method.Descriptor), d.name(class.File.SourceFile())}
	d.record(tagFrame, len(ids)*idSize+8)
	for _, each := range ids {
		d.id(each)
	}
	d.u4(d.serials[class.Mirror])
	d.u4(uint32(f.Line))
	return ids[0]
}

func (d *dump) roots() {
	for _, class := range d.classes {
		if class.Group() == nil {
			d.root(tagRootClass, class.Mirror)
		}
	}
	d.globals(d.Held(nil))
	for i, thread := range d.Threads {
		if thread.Object == heap.Null {
			d.globals(thread.Other)
			for _, f := range thread.Frames {
				d.globals(f.Locals)
			}
			continue
		}
		d.root(tagRootThread, thread.Object, threadSerial(i), stackSerial(i))
		for depth, f := range thread.Frames {
			for _, local := range f.Locals {
				d.root(tagRootFrame, local, threadSerial(i), uint32(depth))
			}
		}
		for _, object := range thread.Other {
			d.root(tagRootNative, object, threadSerial(i))
		}
	}
}

func (d *dump) globals(objects []heap.Ref) {
	for _, object := range objects {
		d.root(tagRootGlobal, object, 0, 0) // the zeros are the id of a JNI reference
	}
}

func (d *dump) root(t tag, object heap.Ref, details ...uint32) {
	if object == heap.Null {
		return
	}
	d.entry(t)
	d.id(d.reach(object))
	for _, detail := range details {
		d.u4(detail)
	}
}
