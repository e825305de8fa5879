package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return planFolder(target)
	}
	return planFile(target)
}

func planFile(path string) ([]search, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	test, err := herd.Parse(path, string(text))
	if err != nil {
		return nil, err
	}
	return []search{test.Run}, nil
}

func planFolder(root string) (searches []search, faults error) {
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".litmus" {
			found, fault := planFile(filepath.Join(root, path))
			searches, faults = append(searches, found...), errors.Join(faults, fault)
		}
		return err
	})
	return searches, errors.Join(faults, err)
}
