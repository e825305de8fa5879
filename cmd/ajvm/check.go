package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"actorjvm/classloader/classpath"
	"actorjvm/engine"
	"actorjvm/engine/check"
)

const checkUsage = `Usage: ajvm check [OPTION...] CLASS|FILE.java|-jar JAR [ARGUMENT...]
       ajvm check [OPTION...] --junit CLASS[#METHOD]...

Runs a program thousands of times, with other schedules and stale reads each time, until it finds a data race,
an uncaught exception, a deadlock or a hang. Options of java, such as -cp and -D, may stand among these:

  --time=DURATION       how long to search each target (10s, or no limit with --executions)
  --executions=N        the most executions
  --seed=N              which executions to try (0)
  --shard I/N           the Ith of N searches, for several machines
  --memory=jmm|sc       with sc, no read is stale (jmm)
  --races=on|off        with off, report only the failures that races lead to (on)
  --suppress FILE       the fields and classes whose races are meant
  --allow=EFFECT,...    let each execution use files, network, processes or native
  --replay=TOKEN        repeat the execution of a finding
  --format=text|json    what to print (text)
  --html FILE           also write a page that shows the threads as lanes
  --xml FILE            also write JUnit XML

The status is 0 if nothing is found, 1 for a finding, and 2 for bad input or a program that cannot be checked.
`

// The exit statuses of ajvm check.
const (
	bugFound     = 1
	checkTrouble = 2
)

type checkCommand struct {
	search      engine.Search
	executions  int64
	json, junit bool
	html, xml   string
	line        *commandLine
}

func runCheck(args []string) int {
	c, err := parseCheck(args)
	var found bool
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(checkUsage)
		return 0
	} else if err == nil {
		found, err = c.run()
	}
	if crash, ok := errors.AsType[*engine.CrashError](err); ok {
		return reportCrash(crash)
	}
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "Error:", err)
		return checkTrouble
	case found:
		return bugFound
	}
	return 0
}

// either sets a switch by one of two words.
func either(to *bool, off, on string) func(string) error {
	return func(word string) error {
		if *to = word == on; !*to && word != off {
			return fmt.Errorf("it is %s or %s", off, on)
		}
		return nil
	}
}

func (c *checkCommand) flags() *flag.FlagSet {
	s, flags := &c.search, flag.NewFlagSet("check", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("time", "", func(text string) (err error) {
		if s.Time, err = time.ParseDuration(text); err != nil || s.Time <= 0 {
			return errors.New("it is a time such as 30s")
		}
		return nil
	})
	flags.Func("executions", "", func(text string) (err error) {
		if c.executions, err = strconv.ParseInt(text, 10, 64); err != nil || c.executions <= 0 {
			return errors.New("it is a number above zero")
		}
		return nil
	})
	flags.Uint64Var(&s.Seed, "seed", 0, "")
	flags.StringVar(&c.html, "html", "", "")
	flags.StringVar(&c.xml, "xml", "", "")
	flags.Func("shard", "", c.setShard)
	flags.Func("memory", "", either(&s.Sequential, "jmm", "sc"))
	flags.Func("races", "", either(&s.IgnoreRaces, "on", "off"))
	flags.Func("format", "", either(&c.json, "text", "json"))
	flags.Func("suppress", "", c.suppress)
	flags.Func("allow", "", c.allow)
	flags.Func("replay", "", func(text string) error {
		token, err := check.ParseToken(text)
		s.Replay = &token
		return err
	})
	return flags
}

func (c *checkCommand) setShard(text string) error {
	before, after, _ := strings.Cut(text, "/")
	shard, badShard := strconv.Atoi(before)
	shards, badCount := strconv.Atoi(after)
	if badShard != nil || badCount != nil || shard < 1 || shard > shards {
		return errors.New("it is I/N, with I from 1 to N")
	}
	c.search.Shard = shard - 1
	return nil
}

func (c *checkCommand) suppress(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := c.search.Suppressions.Add(string(text)); err != nil {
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

// parseCheck takes its own options from among java's, up to the program's name.
func parseCheck(args []string) (c *checkCommand, err error) {
	c = &checkCommand{search: engine.Search{Workers: runtime.GOMAXPROCS(0)}}
	flags := c.flags()
	var javas []string
	for ; len(args) > 0; args = args[1:] {
		if args[0] == "--junit" {
			c.junit = true
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(args[0], "--"), "=")
		if strings.HasPrefix(args[0], "--") && flags.Lookup(name) != nil {
			if !hasValue && len(args) == 1 {
				return nil, fmt.Errorf("--%s needs a value", name)
			} else if !hasValue {
				args = args[1:]
				value = args[0]
			}
			if err := flags.Set(name, value); err != nil {
				return nil, fmt.Errorf("bad --%s=%s: %w", name, value, err)
			}
			continue
		}
		javas = append(javas, args[0])
		if line, _ := parse(javas, os.Getenv); line.isDecided() {
			javas = append(javas, args[1:]...)
			break
		}
	}
	if len(javas) == 0 {
		return nil, errors.New("no program is given; see ajvm check --help")
	}
	switch c.line, err = parse(javas, os.Getenv); {
	case err != nil:
		return nil, err
	case c.line.help != nil:
		return nil, flag.ErrHelp
	case c.line.options.Memory.Trace != "":
		return nil, errors.New("a check writes no trace")
	}
	if c.search.Time == 0 && c.executions == 0 {
		c.search.Time = 10 * time.Second
	}
	return c, nil
}

func (c *checkCommand) run() (found bool, err error) {
	line := c.line
	if line.program.Jar != "" {
		if _, err := classpath.MainClass(line.program.Jar); err != nil {
			return false, err
		}
	}
	cleanUp, err := compileSource(line)
	defer cleanUp()
	if err != nil {
		return false, err
	}
	if line.cpuProfile != "" {
		stop, failure := startProfile(line.cpuProfile)
		if failure != nil {
			return false, failure
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	targets, err := c.targets()
	if err != nil {
		return false, err
	}
	var reports []*check.Report
	for _, target := range targets {
		report, err := c.check(target)
		if err == nil {
			err = c.print(report)
		}
		if err != nil {
			return false, err
		}
		reports, found = append(reports, report), found || len(report.Findings) > 0
	}
	return found, errors.Join(writeReports(c.html, check.WriteHTML, reports), writeReports(c.xml, check.WriteXML, reports))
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
