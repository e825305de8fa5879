package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"

	"actorjvm/safepoint/pauselog"
	"actorjvm/safepoint/report"
)

// The exit statuses of ajvm pauses, which are those of diff and grep.
const (
	aboveLimit    = 1
	pausesTrouble = 2
)

type pausesCommand struct {
	logs   []string
	json   bool
	page   string
	limits []report.Limit
}

func (c *pausesCommand) describe() command {
	return command{
		name: "pauses", summary: "summarise pause logs, ajvm's or HotSpot's", run: runPauses,
		usage: `Usage: ajvm pauses [OPTION...] LOG...

Summarises pause logs: ajvm's -Xlog and --pause-log output, and HotSpot's -Xlog output. A LOG of - is standard input.
A LIMIT is p50=TIME, p99=TIME or another percentile, max=TIME, total=TIME or stopped=PERCENT%.`,
		sections: subcommandOptions(
			setting("--format", "text|json", "what to print (text)", switchBy(&c.json, "text", "json")),
			setting("--html", "FILE", "also write a page with charts, which needs no other file", htmlPage.file(&c.page)),
			setting("--fail-above", "LIMIT,...", "fail if a log exceeds a limit; it may be repeated", c.addLimits),
		),
		examples: []example{
			{"ajvm pauses gc.log", "summarise what -Xlog:gc,safepoint:file=gc.log wrote"},
			{"ajvm pauses --html pauses.html gc.log hotspot.log", "compare two logs on a page"},
			{"ajvm pauses --fail-above p99=10ms,stopped=5% gc.log", "guard the pauses in CI"},
		},
		statuses: "The status is 1 if a limit is exceeded, and 2 if an option is wrong or a log cannot be read.",
	}
}

func runPauses(args []string) int {
	var excesses []string
	c := new(pausesCommand)
	err := c.parse(args)
	if err == nil {
		excesses, err = c.run()
	}
	if err != nil {
		return c.describe().stop(err, pausesTrouble)
	}
	if len(excesses) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(excesses, "\n"))
		return aboveLimit
	}
	return 0
}

func (c *pausesCommand) parse(args []string) (err error) {
	if c.logs, err = c.describe().operands(args); err == nil && len(c.logs) == 0 {
		return errors.New("no log was given; see ajvm pauses --help")
	}
	return err
}

func (c *pausesCommand) addLimits(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		limit, err := report.ParseLimit(strings.TrimSpace(text))
		if err != nil {
			return err
		}
		c.limits = append(c.limits, limit)
	}
	return nil
}

func (c *pausesCommand) run() (excesses []string, err error) {
	summaries := make([]*report.Summary, len(c.logs))
	for i, path := range c.logs {
		if summaries[i], err = readPauses(path); err != nil {
			return nil, err
		}
		if damage := summaries[i].Damage; damage.Lines > 0 {
			fmt.Fprintf(os.Stderr, "Warning: %s: skipped %d cut or damaged line(s), the first at line %d\n", pauselog.OneLine(path), damage.Lines, damage.First)
		}
		for _, limit := range c.limits {
			if excess, err := limit.Check(summaries[i]); err != nil {
				return nil, err
			} else if excess != "" {
				excesses = append(excesses, pauselog.OneLine(path)+": "+excess)
			}
		}
	}
	if c.page != "" {
		if err := writePage(c.page, summaries); err != nil {
			return nil, err
		}
	}
	if c.json {
		return excesses, report.WriteJSON(os.Stdout, summaries)
	}
	return excesses, report.WriteText(os.Stdout, summaries)
}

func readPauses(path string) (*report.Summary, error) {
	if path == "-" {
		return report.Read("standard input", os.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return report.Read(path, file)
}

func writePage(path string, summaries []*report.Summary) error {
	var page bytes.Buffer
	if err := report.WriteHTML(&page, summaries); err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o666)
}
