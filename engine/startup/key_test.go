package startup

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestSort(t *testing.T) {
	platform := map[string]string{"user_dir": "/here", "java_io_tmpdir": "/tmp"}
	got, possible := Sort([]string{"java.home=/jdk", "java.class.path=a"},
		[]string{"app.mode=x=y", "java.class.path=b", "file.encoding=UTF-8", "java.awt.headless"}, platform)
	want := Properties{
		Keyed: []string{"java.home=/jdk", "file.encoding=UTF-8"},
		Bound: map[string]string{"java.class.path": "b", "user.dir": "/here", "java.io.tmpdir": "/tmp"},
		Added: []string{"app.mode=x=y", "java.awt.headless"},
	}
	if !possible || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, possible)
	}
	for _, property := range []string{
		"java.security.manager", "java.home=/other", "jdk.module.main=m", "line.separator=;", "user.dir=relative", "java.io.tmpdir=", "java.io.tmpdir=key.go",
	} {
		if _, possible := Sort(nil, []string{property}, platform); possible {
			t.Errorf("%s is no obstacle", property)
		}
	}
}

func TestWhatChangesTheKey(t *testing.T) {
	image, cores := filepath.Join(t.TempDir(), "modules"), 2
	check(t, os.WriteFile(image, nil, 0o600))
	var p Properties
	platform := map[string]string{"user_dir": "/a", "native_encoding": "UTF-8"}
	key := func() Key {
		k, err := p.Key(image, cores, platform)
		check(t, err)
		return k
	}
	for _, change := range []struct {
		what    string
		matters bool
		do      func()
	}{
		{"the directory", false, func() { platform["user_dir"] = "/b" }},
		{"an added property", false, func() { p.Added = []string{"a=b"} }},
		{"a keyed property", true, func() { p.Keyed = []string{"user.language=tr"} }},
		{"the encoding", true, func() { platform["native_encoding"] = "ISO-8859-1" }},
		{"the cores", true, func() { cores++ }},
		{"the JDK", true, func() { check(t, os.WriteFile(image, []byte("updated"), 0o600)) }},
	} {
		before := key()
		if change.do(); (key() != before) != change.matters {
			t.Errorf("%s: the key went from %q to %q", change.what, before, key())
		}
	}
}
