package classloader

import (
	"errors"
	"fmt"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

// The rows of a saved method area. They refer to each other by id, and to the heap as its image numbers it.

type savedTotals struct {
	methods, hidden, bytes, staticsStart uint32
	object, classClass                   heap.ClassID
}

type savedClass struct {
	name, source flat.Text
	file         flat.Text // within the JDK's image, if the class is from there
	interfaces   flat.Run
	subclasses   flat.Run

	super, element, array, nestHost heap.ClassID
	loader                          LoaderID
	firstMethod                     MethodID
	mirror, initLock                heap.Ref
	tag                             Tag
	flags                           classfile.Flags

	primitive                                                         byte
	fromImage, hidden, privileged, skipsChecks, verified, initialized bool
	_                                                                 [3]byte
}

type savedLoader struct {
	name       flat.Text
	object     heap.Root
	unnamed    ModuleID
	privileged bool
	_          [3]byte
}

type savedModule struct {
	name, version, location flat.Text
	object                  heap.Root
	loader                  LoaderID
	reads                   savedAudience
	packages                flat.Run
	open                    bool
	_                       [3]byte
}

type savedPackage struct {
	name    flat.Text
	exports savedAudience
}

type savedAudience struct {
	members              flat.Run
	everyone, allUnnamed bool
	_                    [2]byte
}

// Save writes the method area of a VM that has run only the JDK's own code. Nothing may be using it.
func (a *Area) Save(w *flat.Writer) error {
	if len(a.constraints.groups) > 0 {
		return errors.New("loading constraints cannot be saved")
	}
	flat.Put(w, savedTotals{uint32(a.methods.Last()), a.hidden.Load(), uint32(a.Bytes()), uint32(a.ClassClass.instanceEnd), a.Object.ID, a.ClassClass.ID})
	if err := a.saveClasses(w); err != nil {
		return err
	}
	flat.Put(w, idsOf(a.primitives[:]...)...)
	flat.Put(w, idsOf(a.arrayTypes...)...)
	var loaders []savedLoader
	for _, l := range a.loaders.Copy() {
		if l == nil || l.Group != nil {
			return errors.New("only the built-in loaders can be saved")
		}
		loaders = append(loaders, savedLoader{name: w.Text(l.Name), object: l.Object, unnamed: l.Unnamed.ID, privileged: l.Privileged})
	}
	flat.Put(w, loaders...)
	for _, l := range a.loaders.Copy() {
		ids := map[string]heap.ClassID{}
		for name, c := range l.classes {
			ids[name] = c.ID
		}
		flat.PutIndex(w, ids)
	}
	a.saveModules(w)
	return nil
}

func (c *Class) idOrZero() heap.ClassID {
	if c == nil {
		return 0
	}
	return c.ID
}

func idsOf(classes ...*Class) (ids []heap.ClassID) {
	for _, c := range classes {
		ids = append(ids, c.idOrZero())
	}
	return ids
}

func (a *Area) saveClasses(w *flat.Writer) error {
	var rows []savedClass
	var related []heap.ClassID
	nextMethod := MethodID(1)
	for _, c := range a.classes.Copy() {
		if c == nil || c.Unloaded() || c.initState() != uninitialized && !c.IsInitialized() {
			return fmt.Errorf("class %d is unloaded, or its initialisation is under way or has failed", len(rows)+1)
		}
		row := savedClass{
			name: w.Text(c.Name), source: w.Text(c.Source), flags: c.Flags, primitive: c.Primitive,
			interfaces: flat.Extend(&related, idsOf(c.Interfaces...)...), subclasses: flat.Extend(&related, idsOf(c.subclasses...)...),
			super: c.Super.idOrZero(), element: c.Element.idOrZero(), array: c.array.Load().idOrZero(), nestHost: c.nestHost.Load().idOrZero(),
			loader: c.Loader.ID, firstMethod: nextMethod, mirror: c.Mirror, initLock: c.InitLock, tag: c.Record().Tag,
			fromImage: c.fromImage, hidden: c.Hidden, privileged: c.Privileged, skipsChecks: c.skipsChecks,
			verified: c.verified.Load(), initialized: c.IsInitialized(),
		}
		if c.fromImage {
			data := c.File.Bytes()
			row.file = flat.Text{Start: uint32(mem.Of(&data[0]) - mem.Of(&a.config.Image.Bytes()[0])), Length: uint32(len(data))}
		} else if c.File != nil {
			row.file = w.Text(string(c.File.Bytes()))
		}
		rows, nextMethod = append(rows, row), nextMethod+MethodID(len(c.Methods))
	}
	flat.Put(w, rows...)
	flat.Put(w, related...)
	return nil
}

func (a *Area) saveModules(w *flat.Writer) {
	names := map[*Package]string{}
	for _, l := range a.loaders.Copy() {
		for name, p := range l.packages {
			names[p] = name
		}
	}
	var modules []savedModule
	var packages []savedPackage
	var members []ModuleID
	saveAudience := func(s audience) savedAudience {
		var ids []ModuleID
		for _, m := range s.members {
			ids = append(ids, m.ID)
		}
		return savedAudience{members: flat.Extend(&members, ids...), everyone: s.everyone, allUnnamed: s.allUnnamed}
	}
	for _, m := range a.modules.Copy() {
		var own []savedPackage
		for i := range m.packages {
			own = append(own, savedPackage{w.Text(names[&m.packages[i]]), saveAudience(m.packages[i].exports)})
		}
		modules = append(modules, savedModule{
			name: w.Text(m.Name), version: w.Text(m.Version), location: w.Text(m.Location), object: m.Object, loader: m.Loader.ID,
			reads: saveAudience(m.reads), packages: flat.Extend(&packages, own...), open: m.Open,
		})
	}
	flat.Put(w, modules...)
	flat.Put(w, packages...)
	flat.Put(w, members...)
}
