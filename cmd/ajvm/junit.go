package main

import (
	"context"
	"fmt"
	"strings"

	"actorjvm/engine"
	"actorjvm/engine/check"
)

// junitTargets are the tests that the program's name and arguments stand for.
func junitTargets(line *commandLine) (targets []checkTarget, err error) {
	for _, name := range append([]string{line.program.MainClass}, line.program.Args...) {
		class, method, _ := strings.Cut(name, "#")
		tests := []string{method}
		if class == "" || strings.HasPrefix(class, "-") {
			return nil, fmt.Errorf("--junit takes names of classes, after all options, and not %q", name)
		} else if method == "" {
			if tests, err = engine.JUnitTests(line.options, class); err != nil {
				return nil, err
			}
		}
		for _, test := range tests {
			targets = append(targets, func(search engine.Search) (*check.Report, error) {
				return engine.CheckTest(context.Background(), line.options, class, test, search)
			})
		}
	}
	return targets, nil
}
