package herd

import (
	"embed"
	"io/fs"
)

//go:embed classic/*.litmus
var classic embed.FS

// Classic parses the well-known shapes that are built in.
func Classic() (tests []*Test, err error) {
	entries, err := fs.ReadDir(classic, "classic")
	for _, entry := range entries {
		text, err := classic.ReadFile("classic/" + entry.Name())
		if err != nil {
			return nil, err
		}
		test, err := Parse(entry.Name(), string(text))
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return tests, err
}
