package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// outputKind is a kind of file that an option has written.
type outputKind struct {
	name  string
	start string // a regular expression
}

var (
	htmlPage   = outputKind{"HTML page", `(?i)<!doctype html>`}
	junitXML   = outputKind{"JUnit XML", `(<\?xml[^>]*>\s*)?<testsuite`}
	svgPicture = outputKind{"SVG picture", `<svg `}
	modelTrace = outputKind{"trace", `\{"action":"start","version":`}
	cpuProfile = outputKind{"profile", `\x1f.\x08\x00\x00\x00\x00\x00\x04`} // Go's gzip header, with no name or time
)

// file sets the path of an output. It refuses one that cannot be made before the work is done, and saves
// the first input of a command like "--html *.log".
func (k outputKind) file(to *string) setter {
	return func(path string) error {
		if err := someText(to)(path); err != nil {
			return err
		}
		switch info, err := os.Stat(path); {
		case errors.Is(err, os.ErrNotExist):
			_, err = os.Stat(filepath.Dir(path))
			return err
		case err != nil:
			return err
		case info.IsDir():
			return fmt.Errorf("%s is a directory", path)
		case info.Mode().IsRegular() && info.Size() > 0 && !k.isIn(path):
			return fmt.Errorf("writing %s would replace a file that is no %s", path, k.name)
		}
		return nil
	}
}

// option is file for an option of java's.
func (k outputKind) option(field func(*commandLine) *string) action {
	return func(c *commandLine, g given) error { return g.explain(k.file(field(c))(g.value)) }
}

func (k outputKind) isIn(path string) bool {
	const enough = 256
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	start, err := io.ReadAll(io.LimitReader(file, enough))
	return err == nil && regexp.MustCompile("^"+k.start).Match(start)
}
