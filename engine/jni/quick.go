package jni

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// Telling Go's scheduler that C has called, and then that the call is over, takes far longer than most JNI
// functions do. So the common ones are first tried as quick code: Go code that is called like C, on C's stack,
// while the runtime believes that the goroutine is still in C. The Java thread does count as running meanwhile.
//
// Quick code must not allocate, block, or store a pointer anywhere but on its stack. Go's collector does not see
// it, so it may follow only pointers that something else keeps alive; that rules out the tables behind Area.Class.
// What it cannot do goes into inGo, before anything has been changed. The function then runs again as an
// ordinary callback, which is also the only way where the memory is not the host's.
// TestQuickCodeLeavesTheRuntimeAlone reads the machine code to hold it to this.

type signal string

func (s signal) Error() string { return string(s) }

const errNeedsGo = signal("quick code needs Go's runtime")

// quickRoutines are the addresses of the assembly.
type quickRoutines struct {
	// entries is the first of the entry points that try serveQuickly.
	entries mem.Addr
	// read32 and read64 get an instance field of that size, and need no Go code at all.
	read32, read64 mem.Addr
	// gate runs generated code for a gateway, and fromCode is how that code reaches callQuickly.
	gate, fromCode mem.Addr
}

// Places in the table.
const (
	getIntField = 100 + iota
	getLongField
	getFloatField
	getDoubleField
)

func (r *Runtime) useQuickEntries(table []mem.Addr) {
	q := &r.routines
	findRoutines(q)
	for i, f := range r.functions {
		if f.quick {
			table[i] = q.entries.Plus(i * entrySize)
		}
	}
	table[getIntField], table[getFloatField] = q.read32, q.read32
	table[getLongField], table[getDoubleField] = q.read64, q.read64
}

// inGo does some work, unless this is quick code.
//
//go:noinline
func (e *env) inGo(work func() error) error {
	if e.quick {
		return errNeedsGo
	}
	return work()
}

// neverQuick marks work that quick code cannot get to.
//
//go:noinline
func neverQuick(work func()) { work() }

// makeInGo is inGo for a function whose result is a new local reference.
func (e *env) makeInGo(maker func() (heap.Ref, error)) (made uint64, err error) {
	err = e.inGo(func() error {
		mark := e.Mark()
		object, err := maker()
		if e.Release(mark); err == nil {
			made = uint64(e.newLocal(object))
		}
		return err
	})
	return made, err
}

// push is append for quick code.
func push[T localFrame | vm.Mark](e *env, list *[]T, item T) error {
	count := len(*list)
	if count == cap(*list) {
		return e.inGo(func() error { *list = append(*list, item); return nil })
	}
	*list = (*list)[:count+1]
	(*list)[count] = item
	return nil
}

// outOfBounds describes an exception.
func (e *env) outOfBounds(class, format string, numbers ...int) error {
	return e.inGo(func() error {
		args := make([]any, len(numbers))
		for i, number := range numbers {
			args[i] = number
		}
		return vm.Throw(class, format, args...)
	})
}

// serveQuickly is called by the assembly, with the arguments after the JNIEnv. If it returns false,
// receive comes next. The function can make one local reference without asking for room.
func serveQuickly(e *env, in *incoming) bool {
	if !e.StepInside() || len(e.Room()) == 0 {
		return false
	}
	e.quick = true
	result, err := e.runtime.functions[in.entry()].serve(e, &in.arguments)
	if e.quick = false; err != nil {
		return false
	}
	in.result = result
	e.served = e.critical == 0 && !e.StepOutside()
	return !e.served
}
