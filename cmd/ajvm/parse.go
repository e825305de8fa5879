package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"actorjvm/engine"
	"actorjvm/engine/source"
)

// commandLine is what the arguments and the environment ask for.
type commandLine struct {
	command    command
	options    engine.Options
	program    engine.Program
	source     source.Program
	cpuProfile string
	// help, version and fullVersion are where to print those, if at all.
	help, version, fullVersion   *os.File
	onlyVersion, internalVersion bool
	// The module system does these two as it starts.
	onlyValidates, showsResolution bool
	// notes go to standard error before anything runs.
	notes []string

	// What takes more than one option to decide.
	gcLog                gcLog
	scavenge, deoptimize stress
	lenient              bool
	noArgumentFiles      bool
	awaitsJar            bool // other options stand between -jar and its file
	ignored              []string
	numbered             map[string]int // how many of each jdk.module property there are
}

// stress is a switch like -XX:+ScavengeALot together with its interval.
type stress struct {
	on       bool
	interval int
}

func (s stress) every() int {
	if s.on {
		return s.interval
	}
	return 0
}

// isDecided reports whether the remaining arguments are the program's, or of no interest.
func (c *commandLine) isDecided() bool {
	return c.program.Target() != "" || c.help != nil || c.onlyVersion || c.fullVersion != nil || c.internalVersion
}

// asksAboutModules reports whether there is something to do even without a program.
func (c *commandLine) asksAboutModules() bool {
	return c.program.ListModules || c.program.DescribeModule != "" || c.onlyValidates
}

// parse reads java's options, among which a subcommand's own may stand.
// It gives the notes even with an error, as they may say where a bad option came from.
func (cmd command) parse(args []string, getenv func(string) string) (*commandLine, error) {
	c := &commandLine{command: cmd, scavenge: stress{interval: 1}, deoptimize: stress{interval: 100}, numbered: map[string]int{}}
	c.options.ClassPath = getenv("CLASSPATH")
	table := allOptions()
	for _, source := range [...]struct{ variable, prefix string }{{"JAVA_TOOL_OPTIONS", ""}, {"JDK_JAVA_OPTIONS", "NOTE: "}} {
		if err := c.pickUp(table, source.variable, source.prefix, getenv); err != nil {
			return c, err
		}
	}
	// The kernel passes all that follows the interpreter in a "#!" line as one argument.
	if len(args) > 0 && strings.HasPrefix(args[0], "--source ") {
		args = append(strings.Fields(args[0]), args[1:]...)
	}
	rest := &arguments{given: args, literal: c.noArgumentFiles}
	var own []option
	if cmd.takesJavaOptions {
		own = launcherOnly(cmd.ownOptions()...)
	}
	if err := c.read(append(own, table...), rest); err != nil {
		return c, err
	}
	if !c.isDecided() && !c.asksAboutModules() {
		return c, fmt.Errorf("no main class, source file, -jar or -m is given; see %s --help", cmd.typed())
	}
	if err := c.pickUp(table, "_JAVA_OPTIONS", "", getenv); err != nil {
		return c, err
	}
	c.program.Args = rest.remaining()
	return c, c.finish()
}

// pickUp reads the options in an environment variable, and notes that after a prefix.
func (c *commandLine) pickUp(table []option, variable, prefix string, getenv func(string) string) error {
	if text := getenv(variable); text != "" {
		c.notes = append(c.notes, prefix+"Picked up "+variable+": "+text)
		if err := c.readVariable(table, text); err != nil {
			return fmt.Errorf("%s: %w", variable, err)
		}
	}
	return nil
}

func (c *commandLine) readVariable(table []option, text string) error {
	words, err := splitVariable(text)
	if err != nil {
		return err
	}
	for args := (&arguments{given: words}); ; {
		arg, found, err := args.next()
		if !found {
			return err
		}
		if o, _, _, _ := find(table, arg); o.namesProgram || o.runsNothing || !strings.HasPrefix(arg, "-") {
			return fmt.Errorf("it may not name a program or keep one from running, as %q does", arg)
		}
		if err := c.apply(table, arg, args); err != nil {
			return err
		}
	}
}

func (c *commandLine) read(table []option, args *arguments) error {
	for !c.isDecided() {
		arg, found, err := args.next()
		switch {
		case !found:
			return err
		case arg == "":
			return errors.New("the name of the main class is empty")
		case !strings.HasPrefix(arg, "-") && c.awaitsJar:
			c.program.Jar = arg
		case !strings.HasPrefix(arg, "-"):
			c.program.MainClass = arg
		default:
			if err := c.apply(table, arg, args); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *commandLine) apply(table []option, arg string, args *arguments) error {
	o, value, isNext, found := find(table, arg)
	switch {
	case found:
	case isTuning(arg) || c.lenient && strings.HasPrefix(arg, "-XX:"):
		o.apply = ignore
	default:
		return &unknownOption{arg, c.command}
	}
	if next := args.given; o.form == joined && o.operand != "" && value == "" && len(next) > 0 && strings.IndexAny(next[0], "0123456789") == 0 {
		return fmt.Errorf("%s takes its value with no space, as in %s", arg, arg+next[0])
	}
	if isNext {
		next, found, err := args.next()
		if !found {
			return cmp.Or(err, o.lacksValue(arg))
		}
		if arg == "-jar" && strings.HasPrefix(next, "-") {
			c.awaitsJar = true
			return c.apply(table, next, args)
		}
		arg, value = arg+"="+next, next
	}
	if !o.launcherOnly {
		c.options.Arguments = append(c.options.Arguments, arg)
	}
	err := o.apply(c, given{arg, value})
	args.literal = c.noArgumentFiles
	return err
}

func (c *commandLine) finish() error {
	c.options.ClassPath = expandWildcards(c.options.ClassPath)
	c.options.Debug.CollectEvery, c.options.Debug.DeoptimizeEvery = c.scavenge.every(), uint32(c.deoptimize.every())
	if len(c.ignored) > 0 {
		c.notes = append(c.notes, "Warning: these options have no effect on ajvm: "+strings.Join(c.ignored, " "))
	}
	if p := &c.program; c.asksAboutModules() || c.onlyVersion && (p.ShowSettings != "" || c.showsResolution) {
		p.MainClass, p.Jar, p.Module, p.DryRun = "", "", "", true // only the library is started
	} else if c.source.Release != "" && p.MainClass == "" {
		return errors.New("--source needs a source file")
	} else if c.source.Release != "" || extensionOf(p.MainClass) == ".java" && isFile(p.MainClass) {
		c.source.File = p.MainClass
	}
	return c.gcLog.addTo(&c.options.Logs)
}

func (c *commandLine) printNotes() {
	for _, note := range c.notes {
		fmt.Fprintln(os.Stderr, note)
	}
}
