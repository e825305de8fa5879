package main

import (
	"fmt"
	"io"
	"strings"
)

func (c command) printHelp(to io.Writer) error {
	const widestColumn = 34
	var text strings.Builder
	text.WriteString(c.usage + "\n")
	column := 0
	for _, o := range c.ownOptions() {
		column = min(max(column, len(o.synopsis())), widestColumn)
	}
	entry := func(term, meaning string) {
		if len(term) > column {
			term += "\n" + strings.Repeat(" ", 2+column)
		}
		fmt.Fprintf(&text, "  %-*s  %s\n", column, term, meaning)
	}
	if c.name == "" {
		text.WriteString("\nCommands, each with its own --help:\n")
		for _, sub := range subcommands() {
			entry(sub.name, sub.summary)
		}
	}
	text.WriteString("\nExamples:\n")
	for _, e := range c.examples {
		fmt.Fprintf(&text, "  # %s\n  %s\n", e.purpose, e.line)
	}
	for _, s := range c.sections {
		fmt.Fprintf(&text, "\n%s:\n", s.title)
		for _, o := range s.options {
			if o.help != "" {
				entry(o.synopsis(), o.help)
			}
		}
	}
	text.WriteString("\n" + c.statuses + "\n")
	_, err := io.WriteString(to, text.String())
	return err
}

// synopsis is the option as --help shows it.
func (o option) synopsis() string {
	names := o.spellings()
	switch all := strings.Join(names, ", "); o.form {
	case joined:
		return names[0] + o.operand
	case separate:
		return all + " " + o.operand
	case optional:
		return all + "[:" + o.operand + "]"
	default:
		return all
	}
}
