package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync/atomic"

	"actorjvm/jmm/explore"
	"actorjvm/jmm/litmus"
)

// The exit statuses of ajvm litmus.
const (
	forbiddenReached = 1
	litmusTrouble    = 2
	searchCut        = 3
)

type litmusCommand struct {
	targets             []string
	classPath, javaHome string
	format              string
	explain, graph      string
	insideLibrary       bool
	options             explore.Options

	failed, cut, explained bool
	cleanUps               []func()
}

func (c *litmusCommand) describe() command {
	return command{
		name: "litmus", summary: "list every outcome that the memory model allows a small test", run: runLitmus,
		usage: `Usage: ajvm litmus [OPTION...] [FILE|DIR|CLASS...]

Lists every outcome that the Java memory model allows a test. A FILE is in herd7's Java syntax, or is a jar of
jcstress tests. A DIR holds .litmus files or compiled jcstress tests. With no test, the classic shapes are run.`,
		sections: subcommandOptions(
			setting("-cp -classpath --class-path", "PATH", "where to find a CLASS, and jcstress's own classes (CLASSPATH, or .)", anyText(&c.classPath)),
			setting("--java-home", "DIR", "the JDK whose library the classes run on", someText(&c.javaHome)),
			setting("--format", "table|json|herd", "what to print (table)", oneOf(&c.format, "table", "json", "herd")),
			setting("--memory", "jmm|sc", "with sc, list only what sequential consistency allows (jmm)", switchBy(&c.options.SequentialOnly, "jmm", "sc")),
			setting("--explain", "OUTCOME", "show one execution that gives OUTCOME, or an error that contains it", someText(&c.explain)),
			setting("--graph", "FILE.svg", "draw that execution", svgPicture.file(&c.graph)),
			setting("--max-actions", "N", "the most shared actions of one thread of a class in one execution (500)", aboveZero(&c.options.MaxActions)),
			row("--inside-library", alone, "", "search the insides of java.util.concurrent too, instead of trusting them", turnOn(&c.insideLibrary)),
			setting("--time", "DURATION", "the longest search of one test, such as 30s (no limit)", duration(&c.options.Time)),
		),
		examples: []example{
			{"ajvm litmus", "run the classic shapes"},
			{"ajvm litmus MessagePassing.litmus --explain '1:data=0; 1:ready=1' --graph mp.svg", "see how an outcome comes about"},
			{"ajvm litmus -cp classes:jcstress-core.jar my.pkg.MyTest", "run a jcstress test"},
		},
		statuses: `The status is 1 if a test can reach an error or an outcome that it forbids, 2 for bad input, and otherwise 3 if a
bound cut a search short.`,
	}
}

func runLitmus(args []string) int {
	c := &litmusCommand{classPath: os.Getenv("CLASSPATH"), format: "table"}
	err := c.parse(args)
	if err == nil {
		err = c.run()
	}
	switch {
	case err != nil:
		return c.describe().stop(err, litmusTrouble)
	case c.failed:
		return forbiddenReached
	case c.cut:
		return searchCut
	}
	return 0
}

func (c *litmusCommand) parse(args []string) (err error) {
	if c.targets, err = c.describe().operands(args); err != nil {
		return err
	} else if c.graph != "" && c.explain == "" {
		return errors.New("--graph needs --explain, to say which outcome to draw")
	}
	if c.classPath = expandWildcards(c.classPath); c.explain != "" {
		c.options.Explain = c.asksFor
	}
	return nil
}

// asksFor overlooks the spaces, brackets and last semicolon that a user may leave out.
func (c *litmusCommand) asksFor(id string) bool {
	if cause, failed := strings.CutPrefix(id, litmus.ErrorPrefix); failed {
		return strings.Contains(cause, c.explain)
	}
	bare := func(text string) string {
		return strings.TrimSuffix(strings.Map(func(r rune) rune {
			if strings.ContainsRune(" []", r) {
				return -1
			}
			return r
		}, text), ";")
	}
	return bare(id) == bare(c.explain)
}

func (c *litmusCommand) run() error {
	defer func() {
		for _, cleanUp := range c.cleanUps {
			cleanUp()
		}
	}()
	searches, err := c.plan()
	if err != nil {
		return err
	}
	c.options.Cores = explore.IdleCores(runtime.GOMAXPROCS(0))
	c.options.Progress = new(atomic.Int64)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	type result struct {
		report *litmus.Report
		err    error
	}
	results := make(chan chan result, len(searches))
	go func() {
		for _, s := range searches {
			done := make(chan result, 1)
			results <- done
			<-c.options.Cores
			go func() {
				report, err := s(ctx, c.options)
				c.options.Cores <- struct{}{}
				done <- result{report, err}
			}()
		}
	}()
	for i := range searches {
		r := awaitWithProgress(<-results, func() string {
			return fmt.Sprintf("%d of %d tests done, %d executions", i, len(searches), c.options.Progress.Load())
		})
		if r.err == nil {
			r.err = c.print(r.report)
		}
		if r.err != nil {
			return r.err
		}
	}
	if c.explain != "" && !c.explained {
		fmt.Fprintf(os.Stderr, "No execution that was found gives %q.\n", c.explain)
	}
	return nil
}

func (c *litmusCommand) print(r *litmus.Report) error {
	c.failed, c.cut = c.failed || r.Failed(), c.cut || r.Cut != ""
	format, stories := (*litmus.Report).Table, os.Stdout
	switch c.format {
	case "json":
		format, stories = (*litmus.Report).JSON, os.Stderr
	case "herd":
		format = (*litmus.Report).Herd
	}
	_, err := fmt.Print(format(r))
	for _, o := range r.Explained() {
		_, failure := fmt.Fprint(stories, litmus.Story(r.Test, o))
		if err = errors.Join(err, failure); c.graph != "" && !c.explained {
			err = errors.Join(err, os.WriteFile(c.graph, []byte(litmus.Graph(r.Test, o)), 0o666))
		}
		c.explained = true
	}
	return err
}
