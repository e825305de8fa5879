package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"actorjvm/engine"
	"actorjvm/engine/check"
)

// The exit statuses of ajvm check.
const (
	bugFound     = 1
	checkTrouble = 2
)

type checkCommand struct {
	search               engine.Search
	executions           int64
	json, junit, sharded bool
	html, xml            string
	line                 *commandLine

	found, incomplete bool
}

func (c *checkCommand) describe() command {
	s := &c.search
	return command{
		name: "check", summary: "find data races, failures, deadlocks and hangs in a program", run: runCheck, takesJavaOptions: true,
		usage: `Usage: ajvm check [OPTION...] CLASS|FILE.java|-jar JAR [ARGUMENT...]
       ajvm check [OPTION...] --junit CLASS[#METHOD]...

Runs a program thousands of times, with other schedules and stale reads each time, until it finds a data race,
an uncaught exception, a deadlock or a hang. Options of java, such as -cp and -D, may stand among these.`,
		sections: subcommandOptions(
			row("--junit", alone, "", "check the JUnit tests of the classes", turnOn(&c.junit)),
			row("--exhaustive", alone, "", "run every execution, which proves a small program", turnOn(&s.Exhaustive)),
			setting("--time", "DURATION", "how long to search each target (10s, or no limit with --executions)", duration(&s.Time)),
			setting("--executions", "N", "the most executions", aboveZero(&c.executions)),
			setting("--seed", "N", "which executions to try (0)", seed(&s.Seed)),
			setting("--shard", "I/N", "the Ith of N searches, for several machines", c.setShard),
			setting("--memory", "jmm|sc", "with sc, no read is stale (jmm)", switchBy(&s.Sequential, "jmm", "sc")),
			setting("--races", "on|off", "with off, report only the failures that races lead to (on)", switchBy(&s.IgnoreRaces, "on", "off")),
			setting("--suppress", "FILE", "the fields and classes whose races are meant", c.suppress),
			setting("--allow", "EFFECT,...", "let each execution use files, network, processes or native", c.allow),
			setting("--replay", "TOKEN", "repeat the execution of a finding", c.replay),
			setting("--format", "text|json", "what to print (text)", switchBy(&c.json, "text", "json")),
			setting("--html", "FILE", "also write a page that shows the threads as lanes", htmlPage.file(&c.html)),
			setting("--xml", "FILE", "also write JUnit XML", junitXML.file(&c.xml)),
		),
		examples: []example{
			{"ajvm check LazySettings.java", "look for a race or a failure for ten seconds"},
			{"ajvm check --races=off --time=1m -cp classes my.pkg.Main argument", "look longer, and only for failures"},
			{"ajvm check --exhaustive -cp classes my.pkg.SmallTest", "prove that there is nothing to find"},
			{`ajvm check -cp "$TEST_CLASS_PATH" --xml report.xml --junit my.pkg.QueueTest`, "check JUnit tests in CI"},
		},
		statuses: `The status is 0 if nothing is found, 1 for a finding, 2 for bad input or a program that cannot be checked, and
otherwise 3 if --exhaustive gave no proof or no execution ran to its end.`,
	}
}

func runCheck(args []string) int {
	c := &checkCommand{search: engine.Search{Workers: runtime.GOMAXPROCS(0)}}
	err := c.parse(args)
	if err == nil {
		err = withProgram(c.line, c.run)
	}
	switch {
	case err != nil:
		return c.describe().stop(err, checkTrouble)
	case c.found:
		return bugFound
	case c.incomplete:
		return searchCut
	}
	return 0
}

func (c *checkCommand) replay(text string) error {
	token, err := check.ParseToken(text)
	c.search.Replay = &token
	return err
}

func (c *checkCommand) setShard(text string) error {
	before, after, _ := strings.Cut(text, "/")
	shard, badShard := strconv.Atoi(before)
	shards, badCount := strconv.Atoi(after)
	if badShard != nil || badCount != nil || shard < 1 || shard > shards {
		return errors.New("it is I/N, with I from 1 to N")
	}
	c.search.Shard, c.sharded = shard-1, true
	return nil
}

func (c *checkCommand) suppress(path string) error {
	text, err := readText(path)
	if err != nil {
		return err
	}
	if err := c.search.Suppressions.Add(text); err != nil {
		return fmt.Errorf("%s:%w", path, err)
	}
	return nil
}

func (c *checkCommand) allow(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if !slices.Contains(check.Effects(), check.Effect(name)) {
			return fmt.Errorf("%q is none of %v", name, check.Effects())
		}
		c.search.Allowed = append(c.search.Allowed, check.Effect(name))
	}
	return nil
}

func (c *checkCommand) parse(args []string) (err error) {
	c.line, err = c.describe().parse(args, os.Getenv)
	switch c.line.printNotes(); {
	case err != nil:
		return err
	case c.line.help != nil:
		return errHelp
	case c.line.program.Target() == "" || c.line.program.DryRun:
		return errors.New("a check runs a program, so it takes no option that keeps one from running")
	case c.line.source.File == "" && strings.HasSuffix(c.line.program.MainClass, ".java"):
		return fmt.Errorf("the file %s does not exist", c.line.program.MainClass)
	case c.line.options.Memory.Trace != "":
		return errors.New("a check writes no trace")
	case c.search.Exhaustive && (c.search.Seed != 0 || c.sharded):
		return errors.New("--exhaustive draws no sample, so it takes no --seed or --shard")
	}
	if c.search.Time == 0 && c.executions == 0 {
		c.search.Time = 10 * time.Second
	}
	return nil
}

func (c *checkCommand) run() error {
	targets, err := c.targets()
	if err != nil {
		return err
	}
	var reports []*check.Report
	for _, target := range targets {
		report, err := c.check(target)
		if err == nil {
			err = c.print(report)
		}
		if err != nil {
			return err
		}
		reports, c.found, c.incomplete = append(reports, report), c.found || len(report.Findings) > 0, c.incomplete || report.Incomplete != ""
	}
	return errors.Join(writeReports(c.html, check.WriteHTML, reports), writeReports(c.xml, check.WriteXML, reports))
}

// checkTarget checks a program or a test.
type checkTarget func(engine.Search) (*check.Report, error)

func (c *checkCommand) targets() ([]checkTarget, error) {
	if !c.junit {
		return []checkTarget{func(search engine.Search) (*check.Report, error) {
			return engine.Check(context.Background(), c.line.options, c.line.program, search)
		}}, nil
	}
	targets, err := junitTargets(c.line)
	if c.search.Replay != nil && len(targets) > 1 {
		return nil, errors.New("--replay needs one test, as CLASS#method")
	}
	return targets, err
}

func (c *checkCommand) check(target checkTarget) (report *check.Report, _ error) {
	search, done := c.search, make(chan error, 1)
	search.Budget = &check.Budget{MostExecutions: c.executions}
	go func() {
		var err error
		report, err = target(search)
		done <- err
	}()
	err := awaitWithProgress(done, func() string { return fmt.Sprint(search.Budget.Executions.Load(), " executions") })
	return report, err
}

func writeReports(path string, format func(io.Writer, []*check.Report) error, reports []*check.Report) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(format(file, reports), file.Close())
}

func (c *checkCommand) print(report *check.Report) error {
	if c.json {
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	_, err := fmt.Print(report.Text())
	return err
}
