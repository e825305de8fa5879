package verify

import (
	"errors"
	"path"
	"slices"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
)

var errNotFound = errors.New("class not found")

// world is a Hierarchy of the JDK's classes and the one being verified.
type world struct {
	library classtest.Library
	classes map[string]*class
	subject *class
	lookups []string
}

type class struct {
	world *world
	file  *classfile.File
	super Type
}

func newWorld(t testing.TB) *world {
	return &world{library: classtest.OpenLibrary(t), classes: map[string]*class{}}
}

func (c *class) Name() string      { return c.file.Name }
func (c *class) IsInterface() bool { return c.file.Flags.Has(classfile.Interface) }
func (c *class) Super() Type       { return c.super }

func (c *class) SamePackage() bool {
	subject := c.world.subject
	return c == subject || c.world.classes[subject.Name()] == subject && path.Dir(c.Name()) == path.Dir(subject.Name())
}

func (c *class) Declares(name, descriptor string) (classfile.Flags, bool) {
	for _, m := range slices.Concat(c.file.Fields, c.file.Methods) {
		if m.Name == name && m.Descriptor == descriptor {
			return m.Flags, true
		}
	}
	return 0, false
}

func (w *world) Lookup(name string) (Type, error) {
	w.lookups = append(w.lookups, name)
	if name == w.subject.Name() {
		return w.subject, nil
	}
	return w.load(name)
}

func (w *world) load(name string) (*class, error) {
	if c, ok := w.classes[name]; ok {
		return c, nil
	}
	f, err := classfile.Parse(w.library.Class(name), classfile.Options{Trusted: true})
	if err != nil {
		return nil, errNotFound
	}
	c, err := w.define(f)
	if err == nil {
		w.classes[name] = c
	}
	return c, err
}

func (w *world) define(f *classfile.File) (c *class, err error) {
	c = &class{world: w, file: f}
	if f.Super != "" {
		c.super, err = w.load(f.Super)
	}
	return c, err
}

// verify treats a class as if a loader of its own had defined it.
func (w *world) verify(data []byte) error {
	f, err := classfile.Parse(data, classfile.Options{})
	if err != nil {
		return err
	}
	if w.subject, err = w.define(f); err != nil {
		return err
	}
	w.lookups = nil
	return Class(f.Name, f, w)
}

func (w *world) verifyLibraryClass(t testing.TB, f *classfile.File) {
	var err error
	if w.subject, err = w.load(f.Name); err == nil {
		w.lookups = nil
		err = Class(f.Name, f, w)
	}
	if err != nil {
		t.Fatalf("%s as version %d: %v", f.Name, f.Major, err)
	}
}

func TestLibraryVerifies(t *testing.T) {
	w := newWorld(t)
	names := w.library.Names("java.base", "java.desktop", "java.xml", "java.sql", "java.net.http", "jdk.compiler", "jdk.localedata")
	for _, name := range names {
		f := classtest.Parse(t, w.library.Class(name))
		w.verifyLibraryClass(t, f)

		v := newVerifier(f.Name, f, w)
		if v.eachMethod(v.infer); v.err != nil {
			t.Fatalf("by inference: %v", v.err)
		}
	}
	t.Log(len(names), "classes")
}

func BenchmarkJavaBase(b *testing.B) {
	w := newWorld(b)
	var files []*classfile.File
	for _, name := range w.library.Names("java.base") {
		files = append(files, classtest.Parse(b, w.library.Class(name)))
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, f := range files {
			w.verifyLibraryClass(b, f)
		}
	}
	b.ReportMetric(float64(len(files)), "classes")
}
