// Package jimage reads a JDK's lib/modules file in place.
//
// The file is a header, a perfect hash table (a redirect table and a table of offsets), the locations that those offsets
// point to, a pool of strings, and then the resources. A location spells a resource's path, /module/parent/base.extension,
// and says where its bytes are. The pseudo-module "packages" lists the modules that have each package.
package jimage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

const (
	magic      = 0xCAFEDADA
	version    = 1 << 16 // 1.0
	headerSize = 28
	hashPrime  = 0x01000193
)

// Image is an open image. It is safe for concurrent use, and what it returns is read-only and valid until Close.
type Image struct {
	data                                              []byte
	redirects, offsets, locations, strings, resources []byte
}

// Open maps the image at path.
func Open(path string) (*Image, error) {
	data, err := mapFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the module image: %w", err)
	}
	image, err := parse(data)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("module image %s: %w", path, err), unix.Munmap(data))
	}
	return image, nil
}

func mapFile(path string) (data []byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, fmt.Errorf("%s is empty or not a regular file", path)
	}
	data, err = unix.Mmap(int(file.Fd()), 0, int(info.Size()), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, &os.PathError{Op: "mmap", Path: path, Err: err}
	}
	return data, nil
}

func word(table []byte, i uint32) uint32 { return binary.NativeEndian.Uint32(table[4*int(i):]) }

func parse(data []byte) (*Image, error) {
	if len(data) < headerSize || word(data, 0) != magic {
		return nil, errors.New("not a jimage file for this machine's byte order")
	}
	if v := word(data, 1); v != version {
		return nil, fmt.Errorf("unsupported jimage version %d.%d", v>>16, v&0xFFFF)
	}
	table := 4 * int64(word(data, 4))
	locations, pool := int64(word(data, 5)), int64(word(data, 6))
	rest := data[headerSize:]
	if table == 0 || 2*table+locations+pool > int64(len(rest)) {
		return nil, errors.New("the index is damaged or truncated")
	}
	take := func(n int64) (part []byte) {
		part, rest = rest[:n:n], rest[n:]
		return part
	}
	image := &Image{data: data, redirects: take(table), offsets: take(table), locations: take(locations), strings: take(pool)}
	image.resources = rest
	return image, image.sample()
}

// sample checks a few locations spread over the table. The hash scatters resources evenly, so this notices compression
// and gross damage without the cost of a full scan at every start. Find checks each resource that it returns.
func (m *Image) sample() error {
	const samples = 32
	for slot := uint32(0); slot < m.slots(); slot += m.slots()/samples + 1 {
		l := m.location(slot)
		if l[compressedSize] != 0 {
			return errors.New("compressed resources are not supported; use a JDK, or link the image without --compress")
		}
		if _, ok := m.contents(&l); !ok {
			return errors.New("the resources are damaged or truncated")
		}
	}
	return nil
}

// Bytes is the whole file.
func (m *Image) Bytes() []byte { return m.data }

// Close unmaps the image.
func (m *Image) Close() error {
	data := m.data
	if data == nil {
		return nil
	}
	*m = Image{}
	return unix.Munmap(data)
}

// Find gives the resource of a module with a name such as "java/lang/Object.class".
func (m *Image) Find(module, name string) ([]byte, bool) {
	if m.slots() == 0 {
		return nil, false
	}
	var slot uint32
	switch redirect := int32(word(m.redirects, hash(hashPrime, module, name)%m.slots())); {
	case redirect < 0:
		slot = uint32(-1 - redirect)
	case redirect > 0:
		slot = hash(uint32(redirect), module, name) % m.slots()
	default:
		return nil, false
	}
	l := m.location(slot)
	var buffer [160]byte
	if string(m.text(l[moduleName])) != module || string(m.appendName(buffer[:0], &l)) != name {
		return nil, false
	}
	return m.contents(&l)
}

// ModuleOf names the module that holds the classes of a package such as "java/lang".
func (m *Image) ModuleOf(pkg string) (string, bool) {
	if strings.Contains(pkg, ".") {
		return "", false
	}
	rows, _ := m.Find("packages", strings.ReplaceAll(pkg, "/", "."))
	for ; len(rows) >= 8; rows = rows[8:] {
		if onlySubpackages := word(rows, 0) != 0; !onlySubpackages {
			return string(m.text(uint64(word(rows, 1)))), true
		}
	}
	return "", false
}

// Classes yields the internal names of a module's classes, without module-info, in no useful order.
func (m *Image) Classes(module string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for slot := range m.slots() {
			l := m.location(slot)
			if string(m.text(l[moduleName])) != module {
				continue
			}
			name, isClass := bytes.CutSuffix(m.appendName(nil, &l), []byte(".class"))
			if isClass && string(name) != "module-info" && !yield(string(name)) {
				return
			}
		}
	}
}

func (m *Image) slots() uint32 { return uint32(len(m.offsets) / 4) }

// hash is FNV-1 over "/module/name".
func hash(seed uint32, module, name string) uint32 {
	for _, part := range [...]string{"/", module, "/", name} {
		for i := range len(part) {
			seed = seed*hashPrime ^ uint32(part[i])
		}
	}
	return seed &^ (1 << 31)
}
