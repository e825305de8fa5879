package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// option is a row of the table that drives both parsing and --help.
type option struct {
	// names are its spellings, separated by spaces.
	names   string
	form    form
	operand string // what the value is called
	help    string // empty to leave it out of --help
	apply   action
	// launcherOnly keeps it from the VM arguments that the program can ask for.
	launcherOnly bool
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

// synopsis is the option as --help shows it.
func (o option) synopsis() string {
	names := strings.Fields(o.names)
	switch all := strings.Join(names, ", "); o.form {
	case toggled:
		return "-XX:+" + strings.Join(names, ", -XX:+")
	case joined:
		return names[0] + o.operand
	case separate:
		return all + " " + o.operand
	case optional:
		return strings.Join(names[:min(2, len(names))], ", ") + "[:" + o.operand + "]"
	default:
		return all
	}
}

func printHelp(to io.Writer) error {
	var text strings.Builder
	text.WriteString(`Usage: ajvm [OPTION...] CLASS [ARGUMENT...]
       ajvm [OPTION...] -jar FILE [ARGUMENT...]
       ajvm [OPTION...] -m MODULE[/CLASS] [ARGUMENT...]
       ajvm [OPTION...] FILE.java [ARGUMENT...]
       ajvm check [--help] [OPTION...] CLASS|FILE.java|-jar FILE [ARGUMENT...]
       ajvm litmus [--help] [FILE|DIR|CLASS...]
       ajvm pauses [--help] LOG...

@FILE stands for the arguments in a file. Options are also read from JAVA_TOOL_OPTIONS and JDK_JAVA_OPTIONS.
A SIZE is in bytes, or ends with k, m, g or t. -XX:-NAME turns off what -XX:+NAME turns on.
`)
	const column = 34
	for _, s := range sections() {
		fmt.Fprintf(&text, "\n%s:\n", s.title)
		for _, o := range s.options {
			if synopsis := o.synopsis(); o.help != "" && len(synopsis) > column {
				fmt.Fprintf(&text, "  %s\n  %*s  %s\n", synopsis, column, "", o.help)
			} else if o.help != "" {
				fmt.Fprintf(&text, "  %-*s  %s\n", column, synopsis, o.help)
			}
		}
	}
	_, err := io.WriteString(to, text.String())
	return err
}
