package main

import (
	"fmt"
	"slices"
	"strings"
)

// option is a row of a table that drives parsing, --help and completion.
type option struct {
	// names are its spellings, separated by spaces.
	names   string
	form    form
	operand string // what the value is called
	help    string // empty to leave it out of --help
	apply   action
	// launcherOnly keeps it from the VM arguments that the program can ask for.
	launcherOnly bool
	// namesProgram makes it the last option.
	namesProgram bool
	// runsNothing keeps it out of environment variables, where it would stop every program.
	runsNothing bool
}

// form is how an option takes its value.
type form uint8

const (
	alone    form = iota // -Xint
	joined               // -Xmx1g
	separate             // -cp PATH, --class-path PATH, --class-path=PATH
	optional             // -ea, -ea:PACKAGE...
	toggled              // -XX:+NAME, -XX:-NAME; the value is the sign
)

// given is an option as the user wrote it.
type given struct{ whole, value string }

type action func(*commandLine, given) error

// match reports whether an argument is this option, and whether its value is the next argument.
func (o option) match(arg string) (value string, matches, isNext bool) {
	if o.form == toggled {
		return o.matchFlag(arg)
	}
	for name := range strings.FieldsSeq(o.names) {
		rest, found := strings.CutPrefix(arg, name)
		switch {
		case !found:
		case o.form == joined || rest == "":
			return rest, true, o.form == separate
		case o.form == optional && rest[0] == ':', o.form == separate && rest[0] == '=' && strings.HasPrefix(name, "--"):
			return rest[1:], true, false
		}
	}
	return "", false, false
}

func (o option) matchFlag(arg string) (value string, matches, isNext bool) {
	flag, found := strings.CutPrefix(arg, "-XX:")
	if !found || flag == "" {
		return "", false, false
	}
	sign, name := flag[:1], flag[1:]
	return sign, (sign == "+" || sign == "-") && slices.Contains(strings.Fields(o.names), name), false
}

// spellings are the names as a user types them.
func (o option) spellings() []string {
	names := strings.Fields(o.names)
	if o.form == toggled {
		for i := range names {
			names[i] = "-XX:+" + names[i]
		}
	}
	return names
}

// find gives the first row that an argument matches.
func find(table []option, arg string) (_ option, value string, isNext, found bool) {
	for _, o := range table {
		if value, matches, isNext := o.match(arg); matches {
			return o, value, isNext, true
		}
	}
	return option{}, "", false, false
}

func (o option) lacksValue(arg string) error { return fmt.Errorf("%s requires %s", arg, o.operand) }
