package engine

import (
	"errors"
	"log"
	"os"
	"testing"
)

// TestMain keeps snapshots and compiled sources out of the user's cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "ajvm-cache")
	if err = errors.Join(err, os.Setenv("XDG_CACHE_HOME", cache)); err == nil {
		m.Run()
		err = os.RemoveAll(cache)
	}
	if err != nil {
		log.Fatal(err)
	}
}
