package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func oneFile(name, contents string) fs.FS { return fstest.MapFS{name: {Data: []byte(contents)}} }

func write(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "a.jar")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func jar(t *testing.T, name, contents string) string {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	if err := errors.Join(w.AddFS(oneFile(name, contents)), w.Close()); err != nil {
		t.Fatal(err)
	}
	return write(t, data.Bytes())
}

func TestFind(t *testing.T) {
	dir, second := t.TempDir(), jar(t, "p/B.class", "B")
	if err := os.CopyFS(dir, oneFile("p/A.class", "A")); err != nil {
		t.Fatal(err)
	}
	p := New([]string{filepath.Join(dir, "missing"), dir, jar(t, "p/A.class", "shadowed"), second})
	for name, want := range map[string][2]string{
		"p/A": {"A", dir}, "p/B": {"B", second},
		"p/C": {}, "p/../p/A": {}, "p/A.class/X": {}, "a\x00b": {}, strings.Repeat("x", 5000): {},
	} {
		if data, source, err := p.Find(name); err != nil || [2]string{string(data), source} != want {
			t.Errorf("Find(%q) = %q, %q, %v", name, data, source, err)
		}
	}
	if err := p.Close(); err != nil {
		t.Error(err)
	}
}

func TestFindNamesACorruptJar(t *testing.T) {
	path := write(t, []byte("junk"))
	if _, _, err := New([]string{path}).Find("A"); !errors.Is(err, zip.ErrFormat) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

func TestMainClass(t *testing.T) {
	for _, manifest := range []string{"Main-Class: p.Main\n", "A: b\r\nmain-class: p.M\r\n ain \r\n\r\nMain-Class: Other\r\n", "A: b\rMain-Class: p.Main\r"} {
		if class, err := MainClass(jar(t, manifestName, manifest)); class != "p.Main" || err != nil {
			t.Errorf("%q gives %q, %v", manifest, class, err)
		}
	}
	for message, path := range map[string]string{
		"unable to access":           filepath.Join(t.TempDir(), "missing.jar"),
		"invalid or corrupt":         write(t, []byte("junk")),
		"byte-order mark":            jar(t, manifestName, "\ufeffA: b\nMain-Class: p.Main\n"),
		"only if a line break":       jar(t, manifestName, "A: b\nMain-Class: p.Main"),
		"larger than 16 MiB":         jar(t, manifestName, strings.Repeat("\n", maxManifestSize+1)),
		"no manifest":                jar(t, "A.class", ""),
		"no main manifest attribute": jar(t, manifestName, "A: b\n\nMain-Class: p.Main\n"),
	} {
		if _, err := MainClass(path); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}
