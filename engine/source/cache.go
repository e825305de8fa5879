package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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
	directory := filepath.Join(base, "ajvm", "sources-1")
	if err := os.MkdirAll(directory, 0o700); err != nil {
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

// make has a directory filled, and enters it under the key that fill gives.
func (c Cache) make(fill func(draft string) (key string, err error)) (path string, err error) {
	c.trim()
	draft, err := os.MkdirTemp(string(c), "draft")
	if err != nil {
		return "", fmt.Errorf("cannot write to the cache of compiled sources: %w", err)
	}
	key, err := fill(draft)
	if err == nil && !c.use(key) {
		if err = os.Rename(draft, c.path(key)); c.use(key) {
			err = nil // or another process was quicker
		}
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
