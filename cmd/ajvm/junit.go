package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"actorjvm/engine"
	"actorjvm/engine/check"
	"actorjvm/engine/junit"
	"actorjvm/engine/source"
)

// junitTargets are the tests that the program's name and arguments stand for.
func junitTargets(line *commandLine) (targets []checkTarget, _ error) {
	for _, argument := range append([]string{line.program.MainClass}, line.program.Args...) {
		class, name, _ := strings.Cut(argument, "#")
		if class == "" || strings.HasPrefix(class, "-") {
			return nil, fmt.Errorf("--junit takes names of classes, after all options, and not %q", argument)
		}
		tests, err := engine.JUnitTests(line.options, class, name)
		for _, test := range tests {
			err = cmp.Or(err, test.Refusal)
			name, driver := test.Name, test.Driver
			targets = append(targets, func(search engine.Search) (*check.Report, error) {
				return checkTest(line.options, class, name, driver, search)
			})
		}
		if err != nil {
			return nil, err
		}
	}
	return targets, nil
}

func checkTest(options engine.Options, class, name string, driver junit.Driver, search engine.Search) (*check.Report, error) {
	if driver != "" {
		compiled := commandLine{options: options}
		file, text := driver.Source()
		compiled.source = source.Program{File: file, Text: text}
		cleanUp, err := compileSource(&compiled)
		defer cleanUp()
		if err != nil {
			return nil, fmt.Errorf("cannot drive the JUnit on the class path, which must be 4.12, 5.8 or later: %w", err)
		}
		options.ClassPath = compiled.options.ClassPath
	}
	report, err := engine.CheckTest(context.Background(), options, class, name, search)
	if err != nil {
		return nil, fmt.Errorf("%s#%s: %w", class, name, err)
	}
	return report, nil
}
