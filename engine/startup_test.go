package engine

import (
	"bytes"
	"testing"

	"actorjvm/classloader/classfile/classtest"
	"actorjvm/engine/startup"
)

// Whatever depends on the time, an address, or anything else that is not in the key, makes the two differ.
func TestASnapshotHoldsNothingOfItsMaking(t *testing.T) {
	jdk, err := FindJDK(classtest.JavaHome(t))
	if err != nil {
		t.Fatal(err)
	}
	properties, _ := startup.Sort((&VM{jdk: jdk}).ownProperties(Program{}), nil, nil)
	makeIn := func(zone, directory string, o Options) []byte {
		t.Chdir(directory)
		for _, name := range []string{"TZ", "HOME", "TMPDIR", "CLASSPATH", "LD_LIBRARY_PATH"} {
			t.Setenv(name, zone)
		}
		o.JavaHome, o.Cores = jdk.Home, 2
		tables, err := makeSnapshot(o, append(startup.StandIns(directory), properties.Keyed...))
		if err != nil {
			t.Fatal(err)
		}
		return tables
	}
	first := makeIn("UTC", t.TempDir(), Options{MaxHeap: 512 << 20, YoungSize: 256 << 20})
	second := makeIn("Asia/Kathmandu", t.TempDir(), Options{MaxHeap: 3 << 30, YoungSize: 1 << 30, StackSize: 4 << 20, Arguments: []string{"-ea"}})
	if !bytes.Equal(first, second) {
		at := 0
		for at < min(len(first), len(second))-64 && first[at] == second[at] {
			at++
		}
		t.Errorf("snapshots of %d and %d bytes differ at %d:\n%q\n%q", len(first), len(second), at, first[at:at+64], second[at:at+64])
	}
}
