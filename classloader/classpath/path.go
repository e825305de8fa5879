// Package classpath reads classes from the directories and jars appended to the boot loader's path,
// and the main class from a jar's manifest. The other loaders' paths are read by the class library,
// and here only to explain a failure.
package classpath

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"syscall"
)

// These bound what a small jar can make the VM inflate.
const (
	maxClassSize    = 256 << 20
	maxManifestSize = 16 << 20
)

// Path is a list of directories and jars, each opened when a search first reaches it. It is safe for concurrent use.
type Path struct {
	mu      sync.Mutex
	entries []entry
}

type entry struct {
	path  string
	files fs.FS // nil until opened
}

// New makes a path. As with java, entries that do not exist are passed over.
func New(entries []string) *Path {
	p := new(Path)
	for _, path := range entries {
		p.entries = append(p.entries, entry{path: path})
	}
	return p
}

// Find reads the class of an internal name, and says which entry had it. The data is nil if none does.
func (p *Path) Find(className string) (data []byte, source string, err error) {
	name := className + ".class"
	if !fs.ValidPath(name) {
		return nil, "", nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range p.entries {
		e := &p.entries[i]
		switch data, err := e.read(name); {
		case err == nil:
			return data, e.path, nil
		case !absent(err):
			return nil, e.path, fmt.Errorf("cannot read %q from %s: %w", name, e.path, err)
		}
	}
	return nil, "", nil
}

// absent includes names that no file can have.
func absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) ||
		errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG)
}

func (e *entry) read(name string) ([]byte, error) {
	if e.files == nil {
		files, err := open(e.path)
		if err != nil {
			return nil, err
		}
		e.files = files
	}
	return readFile(e.files, name, maxClassSize)
}

func (e *entry) close() error {
	if jar, ok := e.files.(io.Closer); ok {
		return jar.Close()
	}
	return nil
}

func open(path string) (fs.FS, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return os.DirFS(path), nil
	}
	return zip.OpenReader(path)
}

func readFile(files fs.FS, name string, limit int64) (data []byte, err error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < 0 || info.Size() > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, limit>>20)
	}
	return io.ReadAll(file) // archive/zip refuses to inflate past the stated size
}

// Close closes the jars that were opened.
func (p *Path) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	for _, e := range p.entries {
		err = errors.Join(err, e.close())
	}
	p.entries = nil
	return err
}
