package classloader

import (
	"math"
	"strings"
	"sync"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/flat"
)

// LoaderID names a loader in its java.lang.ClassLoader.
type LoaderID int32

// Loader is the VM's record of a class loader. Delegation is the Java object's business.
type Loader struct {
	ID     LoaderID
	Object heap.Root   // null for the boot loader
	Group  *heap.Group // nil if the loader is never unloaded
	Name   string      // as error messages show it
	// Privileged is true of the boot and platform loaders.
	Privileged bool
	Unnamed    *Module
	// Resolver, if set, is the loader that resolves the names in this one's classes.
	Resolver *Loader

	area     *Area
	mu       sync.Mutex
	classes  map[string]*Class        // those it has defined or initiated
	saved    flat.Index[heap.ClassID] // more of them, if it was restored
	packages map[string]*Package
	deriving map[derivation]struct{}
}

// derivation is a class whose supertypes a thread is loading.
type derivation struct {
	thread uint64
	name   string
}

// NewLoader makes the record of a loader.
func (a *Area) NewLoader(g *heap.Group, object heap.Ref, name string) *Loader {
	l := a.emptyLoader(0)
	l.Group, l.Name, l.Privileged = g, name, object == heap.Null
	if object != heap.Null {
		l.Object = a.heap.NewRootIn(g, object)
	}
	l.ID = LoaderID(a.loaders.Append(1, math.MaxInt32, func(int) *Loader { return l }))
	l.Unnamed = a.NewModule(&Module{Loader: l})
	return l
}

func (a *Area) emptyLoader(id LoaderID) *Loader {
	return &Loader{ID: id, area: a, classes: map[string]*Class{}, packages: map[string]*Package{}, deriving: map[derivation]struct{}{}}
}

// Loader finds a loader by id.
func (a *Area) Loader(id LoaderID) *Loader { return a.loaders.All()[id] }

// IsBoot reports whether l is the bootstrap loader.
func (l *Loader) IsBoot() bool { return l == l.area.Boot }

// Loaded finds a class that l has already defined or initiated.
func (l *Loader) Loaded(name string) *Class {
	if element, isArray := strings.CutPrefix(name, "["); isArray {
		if c := l.LoadedType(element); c != nil {
			return c.LoadedArray()
		}
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.find(name)
}

// find is called with l.mu held.
func (l *Loader) find(name string) *Class {
	c := l.classes[name]
	if c == nil {
		if id, found := l.saved.Find(name); found {
			c = l.area.restoredClass(id)
			l.classes[c.Name] = c
		}
	}
	return c
}

// LoadedType is Loaded for a field descriptor.
func (l *Loader) LoadedType(descriptor string) *Class {
	if len(descriptor) == 1 {
		return l.area.Primitive(descriptor[0])
	}
	return l.Loaded(classfile.ClassNameOf(descriptor))
}

// Load finds a class or array class by internal name, with l as its initiating loader (JVMS 5.3).
func (l *Loader) Load(t Thread, name string) (*Class, error) {
	if element, isArray := strings.CutPrefix(name, "["); isArray {
		c, err := l.LoadType(t, element)
		if err != nil {
			return nil, err
		}
		return c.ArrayOf(t)
	}
	if c := l.Loaded(name); c != nil {
		return c, nil
	}
	if l.Resolver != nil {
		return l.Resolver.Load(t, name)
	}
	if l.IsBoot() {
		c, err := l.area.FindBootClass(t, name)
		if c == nil && err == nil {
			err = Throw("NoClassDefFoundError", "%s", name)
		}
		return c, err
	}
	c, err := t.LoadClass(l, name)
	if err != nil {
		return nil, err
	}
	if c == nil || c.Name != name {
		return nil, Throw("NoClassDefFoundError", "%s", name)
	}
	return l.record(c)
}

// LoadType is Load for a field descriptor or "V".
func (l *Loader) LoadType(t Thread, descriptor string) (*Class, error) {
	if c := l.LoadedType(descriptor); c != nil {
		return c, nil
	}
	return l.Load(t, classfile.ClassNameOf(descriptor))
}

// FindBootClass looks in the JDK's image and then on the boot path. It returns nil if neither has the class.
func (a *Area) FindBootClass(t Thread, name string) (*Class, error) {
	if c := a.Boot.Loaded(name); c != nil {
		return c, nil
	}
	d := Definition{Name: name}
	module := "java.base"
	if p := a.Boot.Package(PackageOf(name)); p != nil {
		module = p.Module.Name
	}
	if d.Data, d.fromImage = a.config.Image.Find(module, name+".class"); !d.fromImage {
		var err error
		if d.Data, d.Source, err = a.config.BootPath.Find(name); err != nil {
			return nil, Throw("NoClassDefFoundError", "%s (%v)", name, err)
		}
		if d.Data == nil {
			return nil, nil
		}
	}
	c, err := a.Boot.derive(t, &d)
	if err != nil {
		return nil, err
	}
	return a.Boot.record(c)
}
