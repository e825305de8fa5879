// Package build makes the object graphs that natives return. A graph is described first and allocated
// afterwards, so its parts need no handles of their own, and the first failure ends the whole.
package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/vm"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// Maker makes an object. Calling one is a safepoint.
type Maker func(*vm.Thread) (heap.Ref, error)

// Null makes nothing.
func Null(*vm.Thread) (heap.Ref, error) { return heap.Null, nil }

// Kept is the object of a handle.
func Kept(h vm.Handle) Maker { return func(*vm.Thread) (heap.Ref, error) { return h.Get(), nil } }

// String makes a new String.
func String(s string) Maker { return func(t *vm.Thread) (heap.Ref, error) { return t.NewString(s) } }

// Symbol is an interned String, or null for the empty string.
func Symbol(s string) Maker {
	if s == "" {
		return Null
	}
	return func(t *vm.Thread) (heap.Ref, error) { return t.InternedString(s) }
}

// Mirror is a java.lang.Class, or null for nil.
func Mirror(c *classloader.Class) Maker {
	return func(*vm.Thread) (heap.Ref, error) { return MirrorOf(c, nil) }
}

// MirrorOf turns the outcome of a search for a class into a native's result.
func MirrorOf(c *classloader.Class, err error) (heap.Ref, error) {
	if c == nil || err != nil {
		return heap.Null, err
	}
	return c.Mirror, nil
}

// Type is the class that a field descriptor means to a user.
func Type(user *classloader.Class, descriptor string) Maker {
	return func(t *vm.Thread) (heap.Ref, error) { return MirrorOf(user.Loader.LoadType(t, descriptor)) }
}

// PoolClass is the class of an entry in a user's pool.
func PoolClass(user *classloader.Class, index uint16) Maker {
	return func(t *vm.Thread) (heap.Ref, error) { return MirrorOf(user.ResolveClass(t, index)) }
}

// Field is the value for an instance field.
type Field struct {
	name  string
	at    jmm.Location
	bits  uint64
	maker Maker
}

// Value gives a field a primitive or a class mirror.
func Value[T vm.Value](name string, value T) Field {
	return Field{name: name, at: jmm.Location{Kind: vm.KindOf[T]()}, bits: vm.Bits(value)}
}

// Made gives a field an object.
func Made(name string, maker Maker) Field {
	return Field{name: name, at: jmm.Location{Kind: 'L'}, maker: maker}
}

// Object makes an instance of a boot class, and runs no constructor.
func Object(class string, fields ...Field) Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		c, err := t.BootClass(class)
		if err != nil {
			return heap.Null, err
		}
		object, err := t.New(c)
		if err != nil {
			return heap.Null, err
		}
		return Fill(t, object, fields...)
	}
}

// Fill sets fields of an object, and returns where it is afterwards.
func Fill(t *vm.Thread, object heap.Ref, fields ...Field) (heap.Ref, error) {
	defer t.Release(t.Mark())
	kept := t.Keep(object)
	for _, f := range fields {
		if f.maker != nil {
			value, err := f.maker(t)
			if err != nil {
				return heap.Null, err
			}
			f.bits = vm.Bits(value)
		}
		f.at.Object, f.at.Offset = kept.Get(), t.OffsetOf(kept.Get(), f.name)
		t.Memory.Store(f.at, jmm.Plain, f.bits)
	}
	return kept.Get(), nil
}

// Static is the value of a boot class's static field.
func Static(class, field string) Maker {
	return func(t *vm.Thread) (heap.Ref, error) {
		c, err := t.BootClass(class)
		if err != nil {
			return heap.Null, err
		}
		return vm.Get[heap.Ref](t, c.Mirror, c.FieldNamed(field).Offset), nil
	}
}
