package vm

import (
	"iter"

	"actorjvm/classloader"
	rc "actorjvm/engine/regcode"
)

// Initializer is a Memory that has its own way to initialise some classes.
type Initializer interface {
	Initialize(c *classloader.Class) (done bool, err error)
}

// InitializeInstead implements classloader.Substitute.
func (t *Thread) InitializeInstead(c *classloader.Class) (done bool, err error) {
	if own, has := t.Memory.(Initializer); has {
		return own.Initialize(c)
	}
	return false, nil
}

// After is n with a call before it, which is given the arguments by their positions. An error takes its place.
func (n Native) After(before func(argument func(int) uint64) error) Native {
	call := n.call
	n.call = func(t *Thread, f frame) (uint64, error) {
		if err := before(func(i int) uint64 { return *f.reg(rc.Reg(i)) }); err != nil {
			return 0, err
		}
		return call(t, f)
	}
	return n
}

// Before is n with a call after each that returns, which is given the result too.
func (n Native) Before(after func(argument func(int) uint64, result uint64)) Native {
	call := n.call
	n.call = func(t *Thread, f frame) (uint64, error) {
		result, err := call(t, f)
		if err == nil {
			after(func(i int) uint64 { return *f.reg(rc.Reg(i)) }, result)
		}
		return result, err
	}
	return n
}

// Routines lists the methods of a thread that only interprets, newest first.
func (t *Thread) Routines() iter.Seq[*Routine] {
	return func(yield func(*Routine) bool) {
		t.walk(func(f frame, _ bool) bool {
			return yield(routineAt(t.base, f.body().Method.ID))
		}, nil)
	}
}
