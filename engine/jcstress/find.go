// Package jcstress runs jcstress's test classes under the explorer. It reads their annotations from
// the class files, and needs none of jcstress's code but the result classes that a test uses.
package jcstress

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classpath"
)

type finder struct{ *classpath.Path }

func newFinder(path string) finder {
	return finder{classpath.New(filepath.SplitList(cmp.Or(path, ".")))}
}

// read gives nil for a class that is not on the path.
func (f finder) read(class string) (*classfile.File, error) {
	data, source, err := f.Find(class)
	if data == nil {
		return nil, err
	}
	file, err := classfile.Parse(data, classfile.Options{MaxMajor: classfile.Java25, Preview: true})
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", class, source, err)
	}
	if file.Name != class {
		return nil, fmt.Errorf("%s.class in %s holds %s, so that is not the root of a class path", class, source, classloader.Dotted(file.Name))
	}
	return file, nil
}

// Named finds the tests that a class is or encloses.
func Named(path, name string) ([]*Test, error) {
	f := newFinder(path)
	defer func() { _ = f.Close() }() // it has only been read
	for class := classloader.Slashed(name); ; {
		if file, err := f.read(class); err != nil {
			return nil, err
		} else if file != nil {
			return f.enclosed(file)
		}
		last := strings.LastIndexByte(class, '/')
		if last < 0 {
			return nil, fmt.Errorf("%s is neither a file nor a class on the class path", name)
		}
		class = class[:last] + "$" + class[last+1:]
	}
}

func (f finder) enclosed(file *classfile.File) ([]*Test, error) {
	tests, err := f.appendTest(nil, file)
	for _, row := range file.InnerClasses() {
		name := file.Pool.ClassName(row.Inner)
		if err != nil || file.Pool.ClassName(row.Outer) != file.Name || len(name) <= len(file.Name) {
			continue
		}
		var inner *classfile.File
		if inner, err = f.read(name); inner != nil {
			var more []*Test
			more, err = f.enclosed(inner)
			tests = append(tests, more...)
		}
	}
	slices.SortFunc(tests, func(a, b *Test) int { return cmp.Compare(a.Name, b.Name) })
	return tests, err
}

// Within finds the tests in a jar or a directory, which is on the path.
func Within(path, entry string) (tests []*Test, _ error) {
	files := os.DirFS(entry)
	if filepath.Ext(entry) == ".jar" {
		jar, err := zip.OpenReader(entry)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entry, err)
		}
		defer func() { _ = jar.Close() }() // it has only been read
		files = jar
	}
	f := newFinder(path)
	defer func() { _ = f.Close() }()
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		class, is := strings.CutSuffix(name, ".class")
		if err != nil || !is || strings.HasPrefix(name, "META-INF/") || strings.HasSuffix(class, "module-info") {
			return err
		}
		file, err := f.read(class)
		if file != nil {
			tests, err = f.appendTest(tests, file)
		}
		return err
	})
	return tests, err
}
