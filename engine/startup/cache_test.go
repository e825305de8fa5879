package startup

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"actorjvm/heap/flat"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// get asks for a snapshot that holds its key, and reports whether that had to be made.
func get(t *testing.T, c Cache, key Key) (made bool, err error) {
	t.Helper()
	file, err := c.Get(key, 0, func() []byte {
		var w flat.Writer
		flat.Put(&w, []byte(key)...)
		made = true
		return w.Bytes()
	})
	if err != nil {
		return made, err
	}
	if got := flat.Take[byte](file.Tables()); Key(got) != key {
		t.Errorf("got the snapshot for %q, want %q", got, key)
	}
	return made, file.Close()
}

func expectMade(t *testing.T, c Cache, key Key, want bool) {
	t.Helper()
	if made, err := get(t, c, key); made != want || err != nil {
		t.Fatalf("%q: made is %v, want %v; %v", key, made, want, err)
	}
}

func TestASnapshotIsMadeOnceAndIsPrivate(t *testing.T) {
	c := Cache(filepath.Join(t.TempDir(), "not", "there"))
	for _, first := range []bool{true, false} {
		expectMade(t, c, "one", first)
		expectMade(t, c, "two", first)
	}
	for _, path := range []string{string(c), c.path("one")} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Error(path, info, err)
		}
	}
	check(t, os.Chmod(c.path("one"), 0o666))
	expectMade(t, c, "one", true)
	check(t, os.Rename(c.path("two"), c.path("one")))
	expectMade(t, c, "one", true)
}

func TestAnyDamageIsRepaired(t *testing.T) {
	c, random := Cache(t.TempDir()), rand.New(rand.NewPCG(3, 4))
	expectMade(t, c, "key", true)
	sound, err := os.ReadFile(c.path("key"))
	check(t, err)
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1 << random.IntN(8)
		for _, damaged := range [][]byte{flipped, sound[:i]} {
			check(t, os.WriteFile(c.path("key"), damaged, 0o600))
			expectMade(t, c, "key", true)
		}
	}
}

func TestAnUnusableDirectoryCostsNoWork(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	if made, err := get(t, Cache(filepath.Join(file, "cache")), "key"); made || err == nil {
		t.Error(made, err)
	}
}

func TestOnlyOneMakesAtATime(t *testing.T) {
	c := Cache(t.TempDir())
	draft, err := c.lockDraft()
	check(t, err)
	if made, err := get(t, c, "key"); made || err == nil {
		t.Error("beside another maker:", made, err)
	}
	_, err = draft.WriteString("what a killed process has left")
	check(t, err, draft.Close())

	var starts sync.WaitGroup
	for i := range 32 {
		starts.Go(func() { _, _ = get(t, c, Key(strconv.Itoa(i%2))) }) // each gets its own snapshot, or none
	}
	starts.Wait()
	_, err = get(t, c, "0")
	check(t, err)
	expectMade(t, c, "0", false)
}

func TestAFailureIsRememberedForAWhile(t *testing.T) {
	c, attempts := Cache(t.TempDir()), 0
	for range 2 {
		file, err := c.Get("key", 0, func() []byte { attempts++; return nil })
		if check(t, err); file.Tables() != nil || attempts != 1 {
			t.Errorf("%d attempts", attempts)
		}
		check(t, file.Close())
	}
	yesterday := time.Now().AddDate(0, 0, -1)
	check(t, os.Chtimes(c.path("key"), yesterday, yesterday))
	expectMade(t, c, "key", true)
}

func TestTheLeastRecentlyUsedAreTrimmed(t *testing.T) {
	c := Cache(t.TempDir())
	for days, key := range []Key{"newer", "older", "used"} {
		then := time.Now().AddDate(0, 0, -1-days)
		if expectMade(t, c, key, true); key != "used" {
			check(t, os.Truncate(c.path(key), maxCacheSize/2))
		}
		check(t, os.Chtimes(c.path(key), then, then))
		if key == "older" {
			check(t, os.Rename(c.path(key), c.path(key)+".aside"))
		}
	}
	check(t, os.Rename(c.path("older")+".aside", c.path("older")))
	expectMade(t, c, "used", false)
	expectMade(t, c, "last", true)
	for key, kept := range map[Key]bool{"newer": true, "older": false, "used": true, "last": true} {
		if _, err := os.Stat(c.path(key)); (err == nil) != kept {
			t.Errorf("%s: %v", key, err)
		}
	}
}
