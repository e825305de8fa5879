package classloader

import (
	"slices"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// prepare lists the members of c and lays its instances out (JVMS 5.4.2).
func (c *Class) prepare() {
	var injected []classfile.Member
	if c.fromImage {
		injected = c.area.config.Injected(c.Name)
	}
	c.Fields = make([]Field, 0, len(c.File.Fields)+len(injected))
	for i := range c.File.Fields {
		c.Fields = append(c.Fields, Field{Member: &c.File.Fields[i], Class: c})
	}
	for i := range injected {
		if c.FieldNamed(injected[i].Name) == nil {
			c.Fields = append(c.Fields, Field{Member: &injected[i], Class: c, Injected: true})
		}
	}
	c.Methods = make([]Method, len(c.File.Methods))
	for i := range c.Methods {
		c.Methods[i] = Method{Member: &c.File.Methods[i], Class: c}
	}

	start := heap.HeaderSize
	if c.Super != nil {
		start, c.Layout, c.Finalizable = c.Super.instanceEnd, c.Super.Layout, c.Super.Finalizable
	}
	end, refs := placeFields(c.Fields, false, start)
	// The library marks the cells of its striped counters, which would share cache lines once a collection has packed them.
	if c.fromImage && c.File.Attributes.HasAnnotation("Ljdk/internal/vm/annotation/Contended;") {
		const pairOfCacheLines = 128 // processors fetch them together
		end += pairOfCacheLines
	}
	c.instanceEnd, c.Layout.Size = end, heap.WordsFor(int(end))
	if len(refs) > 0 {
		c.Layout.Refs = slices.Concat(c.Layout.Refs, refs)
	}
	if c.fromImage {
		c.Layout.Strength = max(c.Layout.Strength, strengthOf(c.Name))
	}
	if m := c.DeclaredMethod("finalize", "()V"); m != nil && !m.IsStatic() {
		code := m.Code()
		c.Finalizable = code == nil || len(code.Bytes) != 1 || bytecode.Op(code.Bytes[0]) != bytecode.Return
	}
}

func strengthOf(class string) heap.Strength {
	switch class {
	case "java/lang/ref/SoftReference":
		return heap.Soft
	case "java/lang/ref/WeakReference":
		return heap.Weak
	case "java/lang/ref/FinalReference":
		return heap.Final
	case "java/lang/ref/PhantomReference":
		return heap.Phantom
	}
	return heap.Strong
}

// placeFields gives offsets to the static or the instance fields, widest first, so that each is aligned.
// Narrower fields fill the gap that aligning the first one leaves.
func placeFields(fields []Field, static bool, start heap.Offset) (end heap.Offset, refs []heap.Offset) {
	end = start
	var gap, gapEnd heap.Offset
	for size := heap.Offset(8); size > 0; size /= 2 {
		for i := range fields {
			f := &fields[i]
			if f.IsStatic() != static || 1<<ShiftOf(f.Kind()) != size {
				continue
			}
			if gapEnd-size >= gap {
				gapEnd -= size
				f.Offset = gapEnd
			} else {
				if f.Offset = mem.RoundUp(end, size); f.Offset > end {
					gap, gapEnd = end, f.Offset
				}
				end = f.Offset + size
			}
			if f.Kind() == 'L' {
				refs = append(refs, f.Offset)
			}
		}
	}
	return end, refs
}

// ShiftOf is the base-2 logarithm of a kind's size in bytes.
func ShiftOf(kind byte) uint8 {
	switch kind {
	case 'Z', 'B':
		return 0
	case 'C', 'S':
		return 1
	case 'J', 'D':
		return 3
	default:
		return 2
	}
}
