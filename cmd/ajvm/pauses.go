package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"

	"actorjvm/safepoint/report"
)

const pausesUsage = `Usage: ajvm pauses [OPTION...] LOG...

Summarises pause logs: ajvm's -Xlog and --pause-log output, and HotSpot's -Xlog output. A LOG of - is standard input.

  --format=text|json   what to print (text)
  --html FILE          also write a page with charts, which needs no other file
  --fail-above LIMIT   exit with status 1 if a log exceeds p50=TIME, p99=TIME or another percentile, max=TIME,
                       total=TIME or stopped=PERCENT%. Repeat it, or separate limits with commas

The status is 2 if an option is wrong or a log cannot be read.
`

// The exit statuses of ajvm pauses, which are those of diff and grep.
const (
	aboveLimit    = 1
	pausesTrouble = 2
)

type pausesCommand struct {
	logs   []string
	write  func(io.Writer, []*report.Summary) error
	page   string
	limits []report.Limit
}

func runPauses(args []string) int {
	var excesses []string
	command, err := parsePauses(args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(pausesUsage)
		return 0
	} else if err == nil {
		excesses, err = command.run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		return pausesTrouble
	}
	if len(excesses) > 0 {
		fmt.Fprintln(os.Stderr, strings.Join(excesses, "\n"))
		return aboveLimit
	}
	return 0
}

func parsePauses(args []string) (*pausesCommand, error) {
	c := &pausesCommand{write: report.WriteText}
	flags := flag.NewFlagSet("pauses", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("html", "", c.setPage)
	flags.Func("format", "", c.setFormat)
	flags.Func("fail-above", "", c.addLimits)
	var err error
	if c.logs, err = operands(flags, args); err != nil {
		return nil, err
	}
	if len(c.logs) == 0 {
		return nil, errors.New("no log was given (see ajvm pauses --help)")
	}
	return c, nil
}

func (c *pausesCommand) setPage(path string) error {
	if c.page = path; path == "" {
		return errors.New("expected a file name")
	}
	return nil
}

func (c *pausesCommand) setFormat(format string) error {
	switch format {
	case "text":
		c.write = report.WriteText
	case "json":
		c.write = report.WriteJSON
	default:
		return errors.New("expected text or json")
	}
	return nil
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
			fmt.Fprintf(os.Stderr, "Warning: %s: skipped %d cut or damaged line(s), the first at line %d\n", path, damage.Lines, damage.First)
		}
		for _, limit := range c.limits {
			if excess, err := limit.Check(summaries[i]); err != nil {
				return nil, err
			} else if excess != "" {
				excesses = append(excesses, path+": "+excess)
			}
		}
	}
	if c.page != "" {
		if err := writePage(c.page, summaries); err != nil {
			return nil, err
		}
	}
	return excesses, c.write(os.Stdout, summaries)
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
	if holdsOtherThanPage(path) {
		return fmt.Errorf("--html %s would replace a file that is no HTML page", path)
	}
	var page bytes.Buffer
	if err := report.WriteHTML(&page, summaries); err != nil {
		return err
	}
	return os.WriteFile(path, page.Bytes(), 0o666)
}

// holdsOtherThanPage saves the first log from "--html *.log".
func holdsOtherThanPage(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }() // it was only read
	start := make([]byte, len(report.PageStart))
	_, err = io.ReadFull(file, start)
	return err != nil || !strings.EqualFold(string(start), report.PageStart)
}
