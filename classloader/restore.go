package classloader

import (
	"math"
	"sort"
	"sync"
	"sync/atomic"

	"actorjvm/classloader/classfile"
	"actorjvm/heap"
	"actorjvm/heap/flat"
	"actorjvm/heap/mem"
)

// sleepers are the classes of a restored method area. Each has its id, its layout, its record and its mirror
// from the start, which is all that the collector and running code need. Its Class is made when Go first
// asks for it. Waking runs no Java code, leaves the heap alone and takes no lock but mu.
type sleepers struct {
	reader  *flat.Reader
	rows    []savedClass
	related []heap.ClassID
	methods MethodID // the last id of theirs
	// staticsStart is where java.lang.Class's own fields end in a mirror.
	staticsStart heap.Offset

	mu    sync.Mutex
	awake []atomic.Pointer[Class]
}

// Restore stands for Bootstrap, in a new method area whose heap has been restored.
func (a *Area) Restore(r *flat.Reader) {
	totals := flat.Take[savedTotals](r)[0]
	s := &a.sleepers
	s.reader, s.rows, s.related = r, flat.Take[savedClass](r), flat.Take[heap.ClassID](r)
	s.methods, s.awake = MethodID(totals.methods), make([]atomic.Pointer[Class], len(s.rows))
	s.staticsStart = heap.Offset(totals.staticsStart)
	a.classes.Skip(len(s.rows))
	a.methods.Skip(int(totals.methods))
	a.hidden.Store(totals.hidden)
	a.bytes.Store(int64(totals.bytes))
	a.RestoredBytes = int(totals.bytes)
	for i := range s.rows {
		row, record := &s.rows[i], RecordOf(a.heap.Base, heap.ClassID(i+1))
		*record = Record{Table: mem.Of(a.noAnswers), Mirror: row.mirror, Tag: row.tag}
		if row.tag&TagRefs != 0 {
			record.Element = TypeQuestion(row.element)
		}
		if row.initialized {
			record.Gate = GateOpen
		}
	}
	primitives, arrayTypes := flat.Take[heap.ClassID](r), flat.Take[heap.ClassID](r)
	a.restoreLoaders(r)
	a.Object, a.ClassClass = a.Class(totals.object), a.Class(totals.classClass)
	for letter, id := range primitives {
		a.primitives[letter] = a.Class(id)
	}
	for _, id := range arrayTypes {
		a.arrayTypes = append(a.arrayTypes, a.Class(id))
	}
}

func (a *Area) restoreLoaders(r *flat.Reader) {
	rows := flat.Take[savedLoader](r)
	a.loaders.Append(len(rows)-1, math.MaxInt32, func(id int) *Loader { return a.emptyLoader(LoaderID(id)) })
	for i, row := range rows {
		l := a.Loader(LoaderID(i + 1))
		l.Name, l.Object, l.Privileged, l.saved = r.String(row.name), row.object, row.privileged, flat.TakeIndex[heap.ClassID](r)
	}
	a.restoreModules(r)
	for i, row := range rows {
		a.Loader(LoaderID(i + 1)).Unnamed = a.Module(row.unnamed)
	}
}

func (a *Area) restoreModules(r *flat.Reader) {
	rows, packages, ids := flat.Take[savedModule](r), flat.Take[savedPackage](r), flat.Take[ModuleID](r)
	a.modules.Append(len(rows)-1, math.MaxInt32, func(id int) *Module { return &Module{ID: ModuleID(id)} })
	members := make([]*Module, len(ids))
	for i, id := range ids {
		members[i] = a.Module(id)
	}
	restore := func(s savedAudience) audience {
		return audience{everyone: s.everyone, allUnnamed: s.allUnnamed, members: flat.Rows(members, s.members)}
	}
	a.Boot.packages = make(map[string]*Package, len(packages))
	for i, row := range rows {
		m, own := a.Module(ModuleID(i+1)), flat.Rows(packages, row.packages)
		m.Name, m.Version, m.Location = r.String(row.name), r.String(row.version), r.String(row.location)
		m.Object, m.Loader, m.Open, m.reads = row.object, a.Loader(row.loader), row.open, restore(row.reads)
		m.packages = make([]Package, len(own))
		for j, p := range own {
			m.packages[j] = Package{Module: m, exports: restore(p.exports)}
			m.Loader.packages[r.String(p.name)] = &m.packages[j]
		}
	}
}

// restoredClass is nil for an id that was not saved.
func (a *Area) restoredClass(id heap.ClassID) *Class {
	s := &a.sleepers
	if id == 0 || int(id) > len(s.rows) {
		return nil
	}
	if c := s.awake[id-1].Load(); c != nil {
		return c
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return a.wake(id)
}

func (a *Area) restoredMethod(id MethodID) *Method {
	s := &a.sleepers
	if id == 0 || id > s.methods {
		return nil
	}
	owner := sort.Search(len(s.rows), func(i int) bool { return s.rows[i].firstMethod > id })
	return &a.restoredClass(heap.ClassID(owner)).Methods[id-s.rows[owner-1].firstMethod]
}

// restoredSubclasses are the direct subclasses that c had when it was saved.
func (c *Class) restoredSubclasses() []heap.ClassID {
	if s := &c.area.sleepers; int(c.ID) <= len(s.rows) {
		return flat.Rows(s.related, s.rows[c.ID-1].subclasses)
	}
	return nil
}

// wake makes a class after its supertypes. Whatever it refers to is older than it.
func (a *Area) wake(id heap.ClassID) *Class {
	s := &a.sleepers
	if id == 0 {
		return nil
	} else if c := s.awake[id-1].Load(); c != nil {
		return c
	}
	row := &s.rows[id-1]
	c := &Class{
		ID: id, Name: s.reader.String(row.name), Source: s.reader.String(row.source), Flags: row.flags,
		Loader: a.Loader(row.loader), Super: a.wake(row.super), Element: a.wake(row.element), Primitive: row.primitive,
		Mirror: row.mirror, InitLock: row.initLock, Hidden: row.hidden, Privileged: row.privileged,
		area: a, fromImage: row.fromImage, skipsChecks: row.skipsChecks, fileSize: int(row.file.Length),
	}
	for _, super := range flat.Rows(s.related, row.interfaces) {
		c.Interfaces = append(c.Interfaces, a.wake(super))
	}
	if c.fileSize > 0 {
		c.readSavedFile(row)
	}
	c.Layout = *a.heap.Layout(id)
	if c.verified.Store(row.verified); row.initialized {
		c.state.Store(uint32(initialized))
	}
	if row.hidden && row.nestHost == id {
		c.nestHost.Store(c)
	} else if row.hidden {
		c.nestHost.Store(a.wake(row.nestHost))
	}
	s.awake[id-1].Store(c)
	return c
}

func (c *Class) readSavedFile(row *savedClass) {
	a := c.area
	var data []byte
	if row.fromImage {
		data = a.config.Image.Bytes()[row.file.Start:][:row.file.Length]
	} else {
		data = a.sleepers.reader.Bytes(row.file)
	}
	options := a.config.Parse
	options.Trusted = true
	var err error
	if c.File, err = classfile.Parse(data, options); err != nil {
		panic("classloader: the file of " + c.Name + " has changed since it was saved")
	}
	c.prepare()
	for i := range c.Methods {
		c.Methods[i].ID = row.firstMethod + MethodID(i)
	}
	placeFields(c.Fields, true, a.sleepers.staticsStart)
}
