package main

import (
	"context"
	"fmt"
	"os"

	"actorjvm/engine/source"
)

// compileSource turns a command line that names a source file into one that names its main class.
// The caller calls cleanUp when the classes are no longer needed.
func compileSource(line *commandLine) (cleanUp func(), err error) {
	cleanUp = func() {}
	if line.source.File == "" {
		return cleanUp, nil
	}
	if line.source.Cache, err = source.OpenCache(); err != nil {
		// A user without a home, as in many containers, compiles each time.
		directory, err := os.MkdirTemp("", "ajvm")
		if err == nil {
			cleanUp = func() { _ = os.RemoveAll(directory) }
			line.source.Cache, err = source.CacheIn(directory)
		}
		if err != nil {
			return cleanUp, fmt.Errorf("there is nowhere to put the classes of %s; set XDG_CACHE_HOME or TMPDIR to a writable directory: %w", line.source.File, err)
		}
	}
	line.program.MainClass, line.options, err = line.source.Compile(context.Background(), line.options)
	return cleanUp, err
}
