package classloader

import (
	"slices"
	"sync"
	"sync/atomic"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classpath"
	"actorjvm/classloader/jimage"
	"actorjvm/heap"
	"actorjvm/heap/dense"
)

// Thread is the Java thread on whose behalf the method area works. Any call may reach a safepoint.
type Thread interface {
	// Token tells threads apart. It is neither zero nor GateOpen.
	Token() uint64
	// LoadClass calls loadClass on a user-defined loader. The error is an *Error that Wraps,
	// of class NoClassDefFoundError, if the loader did not find the class.
	LoadClass(l *Loader, name string) (*Class, error)
	// Linkage describes the last error of a call, with its cause, so that it can be thrown again. It is nil unless that is a LinkageError.
	Linkage(err error) *Error
	// Overlook drops the last error of a call. It gives a VirtualMachineError back.
	Overlook(err error) error
	// FillMirror completes a new class's mirror before any other thread can find the class.
	FillMirror(c *Class, d *Definition) error
	// Invalidate stops compiled code whose assumptions a new class breaks.
	Invalidate(broken []Dependent)
	// RunInitializer sets c's constant fields, calls InitializeSupertypes and runs c's <clinit>, for a thread that has claimed that task.
	RunInitializer(c *Class) error

	// The monitor operations behind the initialisation lock. They ignore interrupts.
	Lock(object heap.Ref)
	Unlock(object heap.Ref) bool
	AwaitNotification(object heap.Ref)
	NotifyAll(object heap.Ref)
}

// Config says where the boot loader looks, and what the VM adds to the library's classes.
type Config struct {
	Image    *jimage.Image
	BootPath *classpath.Path
	Parse    classfile.Options // for classes outside the image
	Verify   bool
	Guard    Guard // may be nil
	// Injected lists the hidden instance fields that the VM adds to a boot class.
	Injected func(class string) []classfile.Member
}

// Area is one VM's method area.
type Area struct {
	Boot *Loader
	// Object and ClassClass are java.lang.Object and java.lang.Class.
	Object, ClassClass *Class
	// RestoredBytes is the part of Bytes that came from a snapshot.
	RestoredBytes int

	heap        *heap.Heap
	config      Config
	classes     dense.Table[*Class]
	methods     dense.Table[*Method]
	loaders     dense.Table[*Loader]
	modules     dense.Table[*Module]
	primitives  ['Z' + 1]*Class
	arrayTypes  []*Class // the interfaces of every array
	noAnswers   *uint64
	unmirrored  []*Class
	hidden      atomic.Uint32
	initiations atomic.Uint32
	bytes       atomic.Int64
	unloadable  footprint
	spent       spentIDs
	sleepers    sleepers

	hierarchy   sync.Mutex
	constraints constraints
}

// NewArea makes a method area with an empty boot loader. Bootstrap fills it.
func NewArea(h *heap.Heap, config Config) *Area {
	a := &Area{heap: h, config: config, noAnswers: new(uint64)}
	a.Boot = a.NewLoader(nil, heap.Null, "'bootstrap'")
	return a
}

// Bootstrap loads the classes that every other class needs, unless they have been restored.
func (a *Area) Bootstrap(t Thread) (err error) {
	if a.Object != nil {
		return nil
	}
	if a.Object, err = a.Boot.Load(t, "java/lang/Object"); err != nil {
		return err
	}
	if a.ClassClass, err = a.Boot.Load(t, "java/lang/Class"); err != nil {
		return err
	}
	for _, c := range a.unmirrored {
		if err := a.makeMirror(t, c, &Definition{}); err != nil {
			return err
		}
	}
	a.unmirrored = nil
	for _, name := range [...]string{"java/lang/Cloneable", "java/io/Serializable"} {
		c, err := a.Boot.Load(t, name)
		if err != nil {
			return err
		}
		a.arrayTypes = append(a.arrayTypes, c)
	}
	for _, letter := range []byte("ZBCSIJFDV") {
		c := &Class{
			Name: classfile.SourceName(string(letter)), Primitive: letter, Loader: a.Boot,
			Flags: classfile.Public | classfile.Final | classfile.Abstract,
		}
		if err := a.register(t, c, &Definition{}); err != nil {
			return err
		}
		a.primitives[letter] = c
	}
	return nil
}

// Class finds a class by id.
func (a *Area) Class(id heap.ClassID) *Class {
	if c := a.classes.All()[id]; c != nil {
		return c
	}
	return a.restoredClass(id)
}

// ClassOf is the class of a non-null object.
func (a *Area) ClassOf(r heap.Ref) *Class { return a.Class(a.heap.ClassOf(r)) }

// Initiations counts the times that a loader has learnt of a class, which it is then never asked for again.
func (a *Area) Initiations() uint32 { return a.initiations.Load() }

// Classes lists the classes that are loaded.
func (a *Area) Classes() []*Class {
	for i := range a.sleepers.rows {
		a.restoredClass(heap.ClassID(i + 1))
	}
	return a.awakeClasses()
}

// awakeClasses leaves out the restored classes that nothing has asked for.
func (a *Area) awakeClasses() []*Class {
	classes := a.classes.Copy()
	for i := range a.sleepers.awake {
		classes[i] = a.sleepers.awake[i].Load()
	}
	return slices.DeleteFunc(classes, func(c *Class) bool { return c == nil || c.Unloaded() })
}

// Method finds a method by id.
func (a *Area) Method(id MethodID) *Method {
	if m := a.methods.All()[id]; m != nil {
		return m
	}
	return a.restoredMethod(id)
}

// Primitive finds a primitive type or void by its descriptor letter, or returns nil.
func (a *Area) Primitive(letter byte) *Class {
	if int(letter) >= len(a.primitives) {
		return nil
	}
	return a.primitives[letter]
}

// Bytes is the size of the class files that are loaded.
func (a *Area) Bytes() int { return int(a.bytes.Load()) }
