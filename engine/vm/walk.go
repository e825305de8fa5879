package vm

import (
	"fmt"
	"iter"
	"unsafe"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

const savedSize = mem.Addr(unsafe.Sizeof(compiled.Saved{}))

// codeFrame is a compiled frame.
type codeFrame struct {
	code  *compiled.Code
	site  *compiled.Site
	sp    mem.Addr
	saved *compiled.Saved // if the frame has left generated code rather than called
}

// codeFrameAt is the frame that a return address on the stack leads into.
func (vm *VM) codeFrameAt(returnSlot mem.Addr, saved *compiled.Saved) (f codeFrame, patched bool) {
	pc := *mem.At[mem.Addr](returnSlot)
	f = codeFrame{code: vm.tiers.cache.CodeAt(pc), sp: returnSlot + 8, saved: saved}
	f.site, patched = f.code.SiteAt(pc)
	return f, patched
}

func (f *codeFrame) slot(at compiled.Location) *uint64 {
	if at.In == compiled.InRegister {
		return &f.saved.Registers[at.At]
	}
	return mem.At[uint64](f.sp.Plus(int(at.At)))
}

// walk passes on the physical frames, newest first, for as long as the visitors return true.
// calling says that an interpreted frame's callee has taken its arguments.
func (t *Thread) walk(interpreted func(f frame, calling bool) bool, generated func(codeFrame) bool) {
	t.walkFrom(t.top, interpreted, generated)
}

func (t *Thread) walkFrom(top frame, interpreted func(f frame, calling bool) bool, generated func(codeFrame) bool) {
	t.walkWithBoundaries(top, func(f frame, calling bool) bool { return f.body().Method == nil || interpreted(f, calling) }, generated)
}

// walkWithBoundaries also passes on the frames that stand between Go, the interpreter and generated code.
func (t *Thread) walkWithBoundaries(top frame, interpreted func(f frame, calling bool) bool, generated func(codeFrame) bool) {
	vm, calling := t.VM, false
	for f := top; mem.Addr(f) < t.Stack.Top; {
		b, above := f.body(), mem.Addr(f.caller())
		if !interpreted(f, calling) {
			return
		}
		if b == vm.fromCode || b == vm.fromExit {
			var saved *compiled.Saved
			if b == vm.fromExit {
				saved, above = mem.At[compiled.Saved](above), above+savedSize
			}
			for ; *mem.At[mem.Addr](above) != vm.tiers.stubs.Outermost; saved = nil {
				cf, _ := vm.codeFrameAt(above, saved)
				if !generated(cf) {
					return
				}
				above = cf.sp + cf.code.FrameSize
			}
			above += 8
		}
		f, calling = frame(above), b != vm.fromGo
	}
}

// Frame is a Java method in progress, whether interpreted, compiled or inlined.
type Frame struct {
	*Routine
	Index int // of its current instruction
}

// Line is the source line: -1 if unknown, -2 in a native method.
func (f Frame) Line() int { return f.Body.Line(f.Index) }

// BCI is the position in the method's bytecode.
func (f Frame) BCI() int { return int(f.Notes[f.Index].BCI) }

// Frames yields the thread's frames, newest first, hidden ones included. Another thread's may be read
// only while the world is stopped. The loop's body may reach safepoints.
func (t *Thread) Frames() iter.Seq[Frame] { return t.FramesAt(Position{top: t.top}) }

// FramesAt is Frames as it was at a position in a native method that has not returned since.
func (t *Thread) FramesAt(p Position) iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		frameOf := func(b *rc.Body, index int) Frame { return Frame{routineAt(t.base, b.Method.ID), index} }
		t.walkFrom(p.top, func(f frame, _ bool) bool {
			return yield(frameOf(f.body(), f.body().IndexOf(f.instr())))
		}, func(f codeFrame) bool {
			for at := f.site.Position; at != nil; at = at.Caller {
				if !yield(frameOf(at.Body, at.Index)) {
					return false
				}
			}
			return true
		})
	}
}

// Argument reads a reference parameter of the frame at a depth of Frames. The method must not
// have assigned to it, and must still have a use for it that lets it escape. It is no safepoint.
func (t *Thread) Argument(depth int, parameter rc.Reg) (value heap.Ref) {
	t.walk(func(f frame, _ bool) bool {
		if depth == 0 {
			value = f.ref(parameter)
		}
		depth--
		return depth >= 0
	}, func(f codeFrame) bool {
		for _, binding := range f.site.Bindings {
			if int(binding.Depth) == depth && binding.Reg == parameter {
				value = heap.Ref(t.valueAt(&f, binding.Location))
			}
		}
		for at := f.site.Position; at != nil; at = at.Caller {
			depth--
		}
		return depth >= 0
	})
	return value
}

// String is the frame as a stack trace shows it, without its module.
func (f Frame) String() string {
	where := f.Method.Class.File.SourceFile()
	switch line := f.Line(); {
	case line == -2:
		where = "Native Method"
	case where == "":
		where = "Unknown Source"
	case line >= 0:
		where = fmt.Sprintf("%s:%d", where, line)
	}
	return fmt.Sprintf("%s.%s(%s)", classloader.Dotted(f.Method.Class.Name), f.Method.Name, where)
}
