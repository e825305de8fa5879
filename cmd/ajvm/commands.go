package main

import (
	"errors"
	"os"
	"slices"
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

// applyFirst acts on the first argument if that is one of a subcommand's own options, and gives those after it.
func (c command) applyFirst(args []string) (rest []string, applied bool, _ error) {
	o, value, isNext, found := find(c.ownOptions(), args[0])
	switch {
	case !found:
		return args, false, nil
	case !isNext:
		return args[1:], true, o.apply(nil, given{args[0], value})
	case len(args) == 1:
		return nil, true, o.lacksValue(args[0])
	}
	return args[2:], true, o.apply(nil, given{args[0] + "=" + args[1], args[1]})
}

// operands acts on a subcommand's options, which may stand anywhere before "--", and gives the other arguments.
func (c command) operands(args []string) (found []string, err error) {
	for len(args) > 0 && err == nil {
		var applied bool
		switch args, applied, err = c.applyFirst(args); {
		case applied:
		case args[0] == "--":
			return append(found, args[1:]...), nil
		case len(args[0]) > 1 && args[0][0] == '-':
			return nil, &unknownOption{args[0], c}
		default:
			found, args = append(found, args[0]), args[1:]
		}
	}
	return found, err
}

// stop ends a subcommand that has been asked for help or has failed.
func (c command) stop(err error, trouble int) (status int) {
	if errors.Is(err, errHelp) {
		err = c.printHelp(os.Stdout)
	}
	return reportFailure(err, 0, trouble)
}
