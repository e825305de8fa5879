package check

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"
)

// printable keeps the program's own text from steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Text is the report for a person.
func (r *Report) Text() string {
	var b strings.Builder
	for _, f := range r.Findings {
		b.WriteString(f.Text() + "\n")
	}
	return b.String() + printable(r.Verdict()) + "\n"
}

// Cause names the edge that a race lacks, or says whether another finding needs weak memory.
func (f *Finding) Cause() string {
	switch {
	case f.IsRace():
		return "No lock, volatile access, start, join or hand-off leads from the first access to the second."
	case f.Weak && slices.ContainsFunc(f.Story, func(s Step) bool { return s.Stale }):
		return "This needs weak memory: a read misses a write that has already happened."
	case f.Weak:
		return "This needs weak memory: a thread's accesses take effect out of their order."
	}
	return "This needs no weak memory, only this order of the threads."
}

// Text is the finding for a person.
func (f *Finding) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n\n", f.Kind, f.Summary)
	if f.Omitted > 0 {
		fmt.Fprintf(&b, "  (%d earlier steps are left out)\n", f.Omitted)
	}
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, step := range f.Story {
		_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", step.Thread, step.Place, step.Text) // a Builder cannot fail
	}
	if _ = table.Flush(); len(f.Story) > 0 {
		b.WriteString("\n")
	}
	for _, who := range f.Threads {
		fmt.Fprintf(&b, "  %s\n", strings.TrimSpace(who.Thread+" "+who.Does))
		for _, frame := range who.Stack {
			fmt.Fprintf(&b, "      at %s\n", frame)
		}
	}
	if f.Output != "" {
		fmt.Fprintf(&b, "\n  The program printed:\n      %s\n", strings.ReplaceAll(strings.TrimSuffix(f.Output, "\n"), "\n", "\n      "))
	}
	fmt.Fprintf(&b, "\n  %s\n  To see it again: --replay=%s\n", f.Cause(), f.Replay)
	return printable(b.String())
}
