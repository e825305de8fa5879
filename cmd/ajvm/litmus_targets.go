package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"actorjvm/engine"
	"actorjvm/engine/jcstress"
	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
	"actorjvm/jmm/litmus/herd"
)

// search runs one test.
type search func(context.Context, explore.Options) (*litmus.Report, error)

// plan reads all the tests, so that bad input is reported before any search begins.
func (c *litmusCommand) plan() (searches []search, err error) {
	if len(c.targets) == 0 {
		tests, err := herd.Classic()
		for _, test := range tests {
			searches = append(searches, test.Run)
		}
		return searches, err
	}
	for _, target := range c.targets {
		found, failure := c.planTarget(target)
		if failure == nil && len(found) == 0 {
			failure = fmt.Errorf("%s holds no test", target)
		}
		searches, err = append(searches, found...), errors.Join(err, failure)
	}
	return searches, err
}

func (c *litmusCommand) planTarget(target string) ([]search, error) {
	info, err := os.Stat(target)
	switch extension := extensionOf(target); {
	case extension == ".java":
		return c.planSource(target)
	case extension == ".class":
		return nil, fmt.Errorf("%s: give a compiled test's class name and -cp, or the directory that is its class path", target)
	case err != nil && (extension == ".litmus" || extension == ".jar" || strings.Contains(target, "/")):
		return nil, err
	case err != nil:
		return c.planClasses(c.classPath, func(path string) ([]*jcstress.Test, error) { return jcstress.Named(path, target) })
	case extension != ".jar" && !info.IsDir():
		return planFile(target)
	case info.IsDir():
		if searches, err := planFolder(target); err != nil || len(searches) > 0 {
			return searches, err
		}
	}
	path := target
	if c.classPath != "" {
		path += string(filepath.ListSeparator) + c.classPath
	}
	return c.planClasses(path, func(path string) ([]*jcstress.Test, error) { return jcstress.Within(path, target) })
}

// planSource compiles a file against the class path, and takes the tests in it.
func (c *litmusCommand) planSource(file string) ([]search, error) {
	line := &commandLine{options: engine.Options{JavaHome: c.javaHome, ClassPath: c.classPath}}
	line.source.File = file
	cleanUp, err := compileSource(line)
	if c.cleanUps = append(c.cleanUps, cleanUp); err != nil {
		return nil, err
	}
	classes := filepath.SplitList(line.options.ClassPath)[0]
	return c.planClasses(line.options.ClassPath, func(path string) ([]*jcstress.Test, error) { return jcstress.Within(path, classes) })
}

func planFile(path string) ([]search, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	test, err := herd.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return []search{test.Run}, nil
}

func planFolder(root string) (searches []search, faults error) {
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		// Hidden files of that name are an editor's locks, or what macOS adds to an archive.
		if err == nil && !entry.IsDir() && extensionOf(path) == ".litmus" && !strings.HasPrefix(entry.Name(), ".") {
			found, fault := planFile(filepath.Join(root, path))
			searches, faults = append(searches, found...), errors.Join(faults, fault)
		}
		return err
	})
	return searches, errors.Join(faults, err)
}

func (c *litmusCommand) planClasses(path string, find func(path string) ([]*jcstress.Test, error)) (searches []search, _ error) {
	tests, err := find(path)
	if len(tests) > 0 && c.format == "herd" {
		return nil, fmt.Errorf("--format=herd is for .litmus files, and %s is a class", tests[0].Name)
	}
	for _, test := range tests {
		test.InsideLibrary = c.insideLibrary
		searches = append(searches, func(ctx context.Context, options explore.Options) (*litmus.Report, error) {
			// What a test prints would come once for each execution.
			return engine.Litmus(ctx, engine.Options{JavaHome: c.javaHome, ClassPath: path, Stdout: io.Discard}, test, options)
		})
	}
	return searches, err
}
