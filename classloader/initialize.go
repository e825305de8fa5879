package classloader

import (
	"sync/atomic"

	"actorjvm/classloader/classfile"
)

type initState uint32

const (
	uninitialized initState = iota
	initializing
	initialized
	erroneous
)

func (c *Class) initState() initState { return initState(c.state.Load()) }

func (c *Class) setState(state initState, initializer uint64) {
	if state == initialized {
		initializer = GateOpen
	}
	c.state.Store(uint32(state))
	atomic.StoreUint64(&c.Record().Gate, initializer)
}

// IsInitialized reports whether c's initialisation has completed normally.
func (c *Class) IsInitialized() bool { return c.initState() == initialized }

// Initialize runs the procedure of JVMS 5.5. It returns at once to the thread that is initialising c.
func (c *Class) Initialize(t Thread) error {
	if c.IsInitialized() || atomic.LoadUint64(&c.Record().Gate) == t.Token() {
		return nil
	}
	if substitute, is := t.(Substitute); is {
		if done, err := substitute.InitializeInstead(c); done {
			return err
		}
	}
	if err := c.Link(t); err != nil {
		return err
	}
	t.Lock(c.InitLock)
	for c.initState() == initializing {
		t.AwaitNotification(c.InitLock)
	}
	found := c.initState()
	if found == uninitialized {
		c.setState(initializing, t.Token())
	}
	t.Unlock(c.InitLock)
	switch found {
	case initialized:
		return nil
	case erroneous:
		return c.NotInitializable()
	}

	err := t.RunInitializer(c)
	t.Lock(c.InitLock)
	if err == nil {
		c.setState(initialized, 0)
	} else {
		c.setState(erroneous, 0)
	}
	t.NotifyAll(c.InitLock)
	t.Unlock(c.InitLock)
	return err
}

// Substitute is a Thread that may keep a class's state of initialisation itself.
type Substitute interface {
	InitializeInstead(c *Class) (done bool, err error)
}

// NotInitializable is the error for a use of c after its initialisation has failed.
func (c *Class) NotInitializable() error {
	err := Throw("NoClassDefFoundError", "Could not initialize class %s", c)
	err.Cause = c.InitFailure
	return err
}

// InitializeSupertypes is the step of Thread.RunInitializer between c's constant fields and its <clinit>.
func (c *Class) InitializeSupertypes(t Thread) error {
	if c.IsInterface() || c.Super == nil {
		return nil
	}
	if err := c.Super.Initialize(t); err != nil {
		return err
	}
	return c.initializeInterfaces(t, map[*Class]bool{})
}

// initializeInterfaces initialises the superinterfaces that declare default methods, supertypes first.
func (c *Class) initializeInterfaces(t Thread, seen map[*Class]bool) error {
	for _, super := range c.Interfaces {
		if seen[super] {
			continue
		}
		seen[super] = true
		if err := super.initializeInterfaces(t, seen); err != nil {
			return err
		}
		if !super.IsInitialized() && super.declaresDefaults() {
			if err := super.Initialize(t); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Class) declaresDefaults() bool {
	for i := range c.Methods {
		if !c.Methods[i].Flags.Has(classfile.Abstract | classfile.Static) {
			return true
		}
	}
	return false
}
