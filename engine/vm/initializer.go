package vm

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/jmm"
)

// RunInitializer implements classloader.Thread. The constants come first, since a supertype's initialiser may read them (JVMS 5.5).
func (t *Thread) RunInitializer(c *classloader.Class) error {
	if err := t.setConstantFields(c); err != nil {
		return err
	}
	err := c.InitializeSupertypes(t)
	if initializer := c.DeclaredMethod("<clinit>", "()V"); err == nil && initializer != nil && initializer.IsStatic() {
		_, err = t.Call(initializer)
	}
	if err == nil {
		return nil
	}
	t.raise(err)
	c.InitFailure = classloader.Throw("ExceptionInInitializerError", "Exception %v [in thread \"%s\"]", t.summary(t.pending), t.Name())
	if t.Is(t.pending, "java/lang/Error") {
		return ErrThrown
	}
	wrapper, err := t.Construct("java/lang/ExceptionInInitializerError", "(Ljava/lang/Throwable;)V", Bits(t.TakePending()))
	if err != nil {
		return err
	}
	return t.ThrowObject(wrapper)
}

func (t *Thread) setConstantFields(c *classloader.Class) error {
	pool := &c.File.Pool
	for i := range c.Fields {
		f := &c.Fields[i]
		index := f.ConstantValue()
		if index == 0 {
			continue
		}
		value := pool.Bits(index)
		if pool.Tag(index) == classfile.TagString {
			s, err := t.InternedString(pool.String(index))
			if err != nil {
				return err
			}
			value = uint64(s)
		}
		t.Memory.Store(jmm.Location{Object: c.Mirror, Offset: f.Offset, Kind: f.Kind()}, jmm.Plain, value)
	}
	return nil
}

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
