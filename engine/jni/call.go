package jni

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// maxDepth bounds the nesting of calls into C, each of which takes some of Go's stack too.
const maxDepth = 30_000

// activation is the state of the newest call into C. Whoever makes a call keeps that of the one before.
type activation struct {
	// frame is the newest local frame. The call began with first, whose first handle is the pending exception.
	frame, first localFrame
	// floor is how many of env.frames belong to earlier calls.
	floor int32
	// critical counts the critical regions that are open.
	critical int32
	// class lends FindClass its loader. Zero means the system class loader.
	class  heap.ClassID
	depth  int16
	result byte
	// cramped says that C's latest callback has come from near the end of its stack.
	cramped bool
}

func (a *activation) isTooDeep() bool { return a.cramped || a.depth >= maxDepth }

func (e *env) pending() heap.Ref { return e.HandleAt(e.first.mark()).Get() }

func (e *env) setPending(exception heap.Ref) { e.HandleAt(e.first.mark()).Set(exception) }

// besideArguments counts the other handles of a call: its exception and its class.
const besideArguments = 2

func (e *env) makeRoomForCall(arguments int) error {
	if e.isTooDeep() {
		return &classloader.Error{Class: "java/lang/StackOverflowError"}
	}
	e.MakeRoom(arguments + besideArguments)
	return nil
}

// openCall starts an activation. Its caller makes the handle for the exception next.
func (e *env) openCall(mark vm.Mark, class heap.ClassID, result byte) {
	first := localFrame{int32(mark), int32(len(e.deleted))}
	e.frame, e.first, e.floor, e.critical = first, first, int32(len(e.frames)), 0
	e.class, e.result = class, result
	e.depth++
}

// openOther is openCall for a call that is no method's.
func (e *env) openOther(class heap.ClassID, result byte) {
	e.openCall(e.Mark(), class, result)
	e.Keep(heap.Null)
}

// openNative is openCall for a native method, and lays its arguments out. There must be room for their handles.
// It counts in variables, since it is most of the time that a short call takes.
func (e *env) openNative(t *vm.Thread, r *vm.Routine, function mem.Addr, args []uint64) {
	class, mark, room := r.Method.Class, t.Mark(), t.Room()
	e.openCall(mark, class.ID, r.Result)
	o, kept, words := &e.out, 1, uint(1)
	o.begin(function, uint64(mem.Of(e)))
	if room[0] = heap.Null; r.Method.IsStatic() {
		room[1], o.words[1], kept, words = class.Mirror, uint64(localAt(mark+1)), 2, 2
	}
	for i, kind := range []byte(r.Params) {
		arg := args[i]
		if kind == 'L' {
			if room[kept], arg = heap.Ref(arg), 0; room[kept] != heap.Null {
				arg = uint64(localAt(mark + vm.Mark(kept)))
			}
			kept++
		}
		if words < wordRegisters && !isFloat(kind) {
			o.words[words] = arg
			words++
		} else {
			o.addBeyondWords(kind, arg)
		}
	}
	t.KeepRoom(kept)
}

// callC makes the call that has been opened and laid out, and closes it.
func (e *env) callC(outer *activation) (uint64, error) {
	e.enterC()
	e.out.call()
	return e.returnFromC(outer)
}

func (e *env) returnFromC(outer *activation) (uint64, error) {
	e.leaveC()
	exception := e.pending()
	if exception == heap.Null {
		return e.closeCall(outer), nil
	}
	e.result = 'V' // what C has returned may be no reference
	e.closeCall(outer)
	return 0, e.ThrowObject(exception)
}

// closeCall ends the activation, and returns its result for a register.
func (e *env) closeCall(outer *activation) uint64 {
	bits := e.fromC(e.result, e.out.result(e.result))
	e.frames = e.frames[:e.floor]
	e.release(e.first)
	e.activation = *outer
	return bits
}
