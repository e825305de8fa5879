package source

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Cache is a directory of compiled programs. Several processes may share it: an entry appears by a rename,
// and a directory of classes never changes afterwards.
type Cache string

// OpenCache makes the user's cache if need be. The directory's name has the version of its format.
func OpenCache() (Cache, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	return CacheIn(filepath.Join(base, "ajvm", "sources-1"))
}

// CacheIn makes a cache in a directory.
func CacheIn(directory string) (Cache, error) {
	if strings.ContainsRune(directory, filepath.ListSeparator) {
		return "", fmt.Errorf("%s cannot be on a class path, since it has a colon", directory)
	} else if err := os.MkdirAll(directory, 0o700); err != nil {
		return "", err
	}
	return Cache(directory), unix.Access(directory, unix.W_OK)
}

func digest(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))[:32]
}

func (c Cache) path(key string) string { return filepath.Join(string(c), key) }

// use reports whether an entry exists, and saves it from being trimmed.
func (c Cache) use(key string) bool {
	now := time.Now()
	return os.Chtimes(c.path(key), now, now) == nil
}

// sealName is the file, in a directory of classes, that has the digest of the others.
const sealName = ".seal"

func sealOf(directory string) (string, error) {
	var parts []string
	files := os.DirFS(directory)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == sealName {
			return err
		}
		content, err := fs.ReadFile(files, name)
		parts = append(parts, name, fmt.Sprint(crc32.ChecksumIEEE(content)))
		return err
	})
	return digest(parts...), err
}

// useClasses is use for a directory of classes, which must be whole.
func (c Cache) useClasses(key string) bool {
	want, _ := os.ReadFile(filepath.Join(c.path(key), sealName))
	seal, err := sealOf(c.path(key))
	return err == nil && seal == string(want) && c.use(key)
}

// enter moves a filled directory into place, unless another process was quicker.
func (c Cache) enter(draft, key string) error {
	seal, err := sealOf(draft)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(draft, sealName), []byte(seal), 0o600)); err != nil {
		return err
	}
	if os.Rename(draft, c.path(key)) == nil || c.useClasses(key) {
		return nil
	}
	_ = os.RemoveAll(c.path(key)) // it is damaged, and the rename will tell if it is still there
	if err := os.Rename(draft, c.path(key)); !c.useClasses(key) {
		return err
	}
	return nil
}

// make has a directory filled, and enters it under the key that fill gives.
func (c Cache) make(fill func(draft string) (key string, err error)) (path string, err error) {
	c.trim()
	draft, err := os.MkdirTemp(string(c), "draft")
	if err != nil {
		return "", fmt.Errorf("cannot write to the cache of compiled sources: %w", err)
	}
	key, err := fill(draft)
	if err == nil {
		err = c.enter(draft, key)
	}
	return c.path(key), errors.Join(err, os.RemoveAll(draft))
}

// trim removes what has long been unused. What it fails to remove, it tries again the next time.
func (c Cache) trim() {
	const unusedFor = 90 * 24 * time.Hour
	entries, _ := os.ReadDir(string(c))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedFor {
			_ = os.RemoveAll(c.path(entry.Name()))
		}
	}
}
