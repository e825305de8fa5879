package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// surroundings describes the files, other than its source, that a compilation may have read. Constants and
// signatures from them end up in the classes. They are known by size and time, since jars are large.
func (c *compilation) surroundings(r report) string {
	var text strings.Builder
	note := func(path string) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && path != c.absolute() {
			fmt.Fprintf(&text, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	notePackages := func(root, extension string) {
		for _, name := range r.packages {
			directory := filepath.Join(root, strings.ReplaceAll(name, ".", "/"))
			entries, _ := os.ReadDir(directory) // most packages are in the JDK
			for _, entry := range entries {
				if filepath.Ext(entry.Name()) == extension {
					note(filepath.Join(directory, entry.Name()))
				}
			}
		}
	}
	for _, entry := range filepath.SplitList(c.options.ClassPath) {
		note(entry)
		notePackages(entry, ".class")
	}
	if r.root != "" {
		notePackages(r.root, ".java")
	}
	for _, argument := range c.options.Arguments {
		if name, path, _ := strings.Cut(argument, "="); strings.HasSuffix(name, "module-path") {
			for _, entry := range filepath.SplitList(path) {
				_ = filepath.WalkDir(entry, func(path string, _ fs.DirEntry, _ error) error {
					note(path)
					return nil
				})
			}
		}
	}
	return text.String()
}
