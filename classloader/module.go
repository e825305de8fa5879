package classloader

import (
	"math"
	"slices"
	"sync"

	"actorjvm/heap"
)

// ModuleID names a module in its java.lang.Module.
type ModuleID int32

// Module is the VM's record of a module (JVMS 5.3.6).
type Module struct {
	ID                      ModuleID
	Object                  heap.Root
	Loader                  *Loader
	Name, Version, Location string // Name is empty for an unnamed module
	Open                    bool

	mu       sync.Mutex
	reads    audience
	packages []Package
}

// Package is a package of a named module.
type Package struct {
	Module  *Module
	exports audience // guarded by Module.mu
}

// audience is a set of modules.
type audience struct {
	everyone, allUnnamed bool
	members              []*Module
}

func (s *audience) has(m *Module) bool {
	return s.everyone || s.allUnnamed && m.Name == "" || slices.Contains(s.members, m)
}

// add admits a module, or with nil every unnamed module.
func (s *audience) add(m *Module) {
	if m == nil {
		s.allUnnamed = true
	} else if !s.has(m) {
		s.members = append(s.members, m)
	}
}

// NewModule numbers a module and gives it its packages, by internal name.
func (a *Area) NewModule(m *Module, packages ...string) *Module {
	m.packages = make([]Package, len(packages))
	m.ID = ModuleID(a.modules.Append(1, math.MaxInt32, func(int) *Module { return m }))
	m.Loader.mu.Lock()
	defer m.Loader.mu.Unlock()
	for i, name := range packages {
		m.packages[i].Module = m
		m.Loader.packages[name] = &m.packages[i]
	}
	return m
}

// Module finds a module by id.
func (a *Area) Module(id ModuleID) *Module { return a.modules.All()[id] }

// Package finds a package of one of l's named modules.
func (l *Loader) Package(name string) *Package {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.packages[name]
}

// UsedPackage finds one of some packages in which l has defined a class already.
func (l *Loader) UsedPackage(packages []string) (name string, found bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.classes {
		if c.Loader == l && slices.Contains(packages, c.Package()) {
			return c.Package(), true
		}
	}
	return "", false
}

// AddReads makes m read another module, or with nil every unnamed module.
func (m *Module) AddReads(other *Module) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reads.add(other)
}

// ExportTo exports p to a module, or with nil to every unnamed module.
func (p *Package) ExportTo(m *Module) {
	p.Module.mu.Lock()
	defer p.Module.mu.Unlock()
	p.exports.add(m)
}

// ExportToAll exports p without qualification.
func (p *Package) ExportToAll() {
	p.Module.mu.Lock()
	defer p.Module.mu.Unlock()
	p.exports.everyone = true
}

// Reads reports whether m reads other.
func (m *Module) Reads(other *Module) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m == other || m.Name == "" || other.Name == "java.base" || m.reads.has(other)
}

func (p *Package) isExportedTo(m *Module) bool {
	p.Module.mu.Lock()
	defer p.Module.mu.Unlock()
	return p.Module == m || p.Module.Open || p.exports.has(m)
}

func (m *Module) String() string {
	if m.Name == "" {
		return "unnamed module"
	}
	return "module " + m.Name
}

// Module is the module that c belongs to.
func (c *Class) Module() *Module {
	name := c.Package()
	if c.Innermost().Primitive != 0 {
		name = "java/lang"
	}
	if p := c.Loader.Package(name); p != nil {
		return p.Module
	}
	return c.Loader.Unnamed
}
