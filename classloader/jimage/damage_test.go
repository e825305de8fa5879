package jimage

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// tinyImage holds the one resource /m/p/A.class.
func tinyImage(compressed byte) (data []byte) {
	const pool = "\x00m\x00p\x00A\x00class\x00"
	location := []byte{moduleName << 3, 1, parentName << 3, 3, baseName << 3, 5, extensionName << 3, 7, compressedSize << 3, compressed, contentSize << 3, 4, 0}
	for _, w := range []uint32{magic, version, 0, 1, 1, uint32(len(location)), uint32(len(pool)), 1<<32 - 1, 0} {
		data = binary.NativeEndian.AppendUint32(data, w)
	}
	return slices.Concat(data, location, []byte(pool+"body"))
}

func TestTinyImage(t *testing.T) {
	image, err := parse(tinyImage(0))
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := image.Find("m", "p/A.class"); string(body) != "body" {
		t.Errorf("found %q", body)
	}
	if _, err := parse(tinyImage(3)); err == nil || !strings.Contains(err.Error(), "compressed") {
		t.Errorf("a compressed image gives %v", err)
	}
}

func checkImage(t *testing.T, data []byte) {
	image, err := parse(data)
	if err != nil {
		return
	}
	image.ModuleOf("p")
	listed := slices.Collect(image.Classes("m"))
	if _, found := image.Find("m", "p/A.class"); found && !slices.Contains(listed, "p/A") {
		t.Fatalf("found a class that is not listed in %x", data)
	}
}

func TestDamagedImages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	for range 50000 {
		data := tinyImage(0)
		for range 1 + random.IntN(3) {
			data[random.IntN(len(data))] = byte(random.Uint32()) >> random.IntN(8)
		}
		checkImage(t, data)
	}
}

func FuzzImage(f *testing.F) {
	f.Add(tinyImage(0))
	f.Fuzz(checkImage)
}
