package main

import (
	"errors"
	"os"
	"slices"
	"strings"
)

// command is ajvm itself or a subcommand: all that parsing, --help and completion know about it.
type command struct {
	name, summary string
	// usage comes before the options in --help, and statuses after them.
	usage, statuses string
	sections        []section
	examples        []example
	// takesJavaOptions is set if java's options may stand among the command's own, up to the program's name.
	takesJavaOptions bool
	run              func(args []string) (status int)
}

type section struct {
	title   string
	options []option
}

type example struct{ line, purpose string }

func subcommands() []command {
	return []command{new(checkCommand).describe(), new(litmusCommand).describe(), new(pausesCommand).describe(), completionCommand()}
}

// subcommandOf finds the one that a command line starts with.
func subcommandOf(args []string) (command, bool) {
	if len(args) > 0 {
		for _, c := range subcommands() {
			if c.name == args[0] {
				return c, true
			}
		}
	}
	return command{}, false
}

// typed is what a command line starts with.
func (c command) typed() string { return strings.TrimSpace("ajvm " + c.name) }

func (c command) ownOptions() (all []option) {
	for _, s := range c.sections {
		all = append(all, s.options...)
	}
	return all
}

// offered lists the options that completion and corrections may propose.
func (c command) offered() []option {
	all := c.ownOptions()
	if c.takesJavaOptions {
		all = append(all, javaCommand().ownOptions()...)
	}
	return slices.DeleteFunc(all, func(o option) bool { return o.help == "" })
}

var errHelp = errors.New("help is asked for")

// subcommandOptions is the one section of a subcommand.
func subcommandOptions(options ...option) []section {
	help := row("--help -help -h", alone, "", "print this text", func(*commandLine, given) error { return errHelp })
	return []section{{"Options", append(options, help)}}
}

// operands acts on a subcommand's options, which may stand anywhere before "--", and gives the other arguments.
func (c command) operands(args []string) (operands []string, err error) {
	for table := c.ownOptions(); len(args) > 0 && err == nil; args = args[1:] {
		switch o, value, isNext, found := find(table, args[0]); {
		case found && !isNext:
			err = o.apply(nil, given{args[0], value})
		case found && len(args) == 1:
			err = o.lacksValue(args[0])
		case found:
			err, args = o.apply(nil, given{args[0] + "=" + args[1], args[1]}), args[1:]
		case args[0] == "--":
			return append(operands, args[1:]...), nil
		case len(args[0]) > 1 && args[0][0] == '-':
			err = &unknownOption{args[0], c}
		default:
			operands = append(operands, args[0])
		}
	}
	return operands, err
}

// stop ends a subcommand that has been asked for help or has failed.
func (c command) stop(err error, trouble int) (status int) {
	if errors.Is(err, errHelp) {
		err = c.printHelp(os.Stdout)
	}
	return reportFailure(err, 0, trouble)
}
