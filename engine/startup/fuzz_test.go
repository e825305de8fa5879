package startup

import (
	"bytes"
	"os"
	"testing"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/heap/flat"
)

// FuzzFile expects the cache to open nothing but the sound snapshot.
func FuzzFile(f *testing.F) {
	const key = "key"
	c := Cache(f.TempDir())
	var w flat.Writer
	flat.Put(&w, []byte(key)...)
	if err := c.add(key, w.Bytes); err != nil {
		f.Fatal(err)
	}
	sound, err := os.ReadFile(c.path(key))
	if err != nil {
		f.Fatal(err)
	}
	classtest.Fuzz(f, func(t *testing.T, data []byte) {
		check(t, os.Remove(c.path(key)), os.WriteFile(c.path(key), data, 0o600))
		file, err := c.open(key)
		if (err == nil) != bytes.Equal(data, sound) {
			t.Fatalf("%x: %v", data, err)
		} else if err == nil {
			check(t, file.Close())
		}
	}, sound)
}
