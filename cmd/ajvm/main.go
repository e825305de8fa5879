// Command ajvm runs a Java program, taking the options that java takes. See docs/options.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"actorjvm/classloader/classpath"
	"actorjvm/engine"
)

// The exit statuses that are not the program's own.
const (
	failed  = 1
	crashed = 134 // as when HotSpot aborts
)

func main() {
	// Ending the process frees the VM sooner than Close would.
	os.Exit(run(os.Args[1:]))
}

func run(args []string) (status int) {
	sub, found := subcommandOf(args)
	switch err := fitProcessLimits(); {
	case err != nil && found:
		return reportFailure(err, status, checkTrouble) // for every subcommand, 1 is a finding
	case err != nil:
		return reportFailure(err, status, failed)
	case found:
		return sub.run(args[1:])
	}
	line, err := parse(args, os.Getenv)
	for _, note := range line.notes {
		fmt.Fprintln(os.Stderr, note)
	}
	if err == nil {
		status, err = launch(line)
	}
	return reportFailure(err, status, failed)
}

// reportFailure gives the status to exit with, which is trouble for any error but a crash.
func reportFailure(err error, status, trouble int) int {
	if crash, is := errors.AsType[*engine.CrashError](err); is {
		fmt.Fprintf(os.Stderr, "Error: %v\nThis is a bug in ajvm %s.\n\n%s\n", crash, engine.Build(), crash.Stack)
		return crashed
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		return trouble
	}
	return status
}

func launch(line *commandLine) (status int, err error) {
	if line.help != nil {
		return 0, javaCommand().printHelp(line.help)
	}
	if line.program.Jar != "" && !line.onlyVersion {
		// The library would say only that something is wrong with the jar.
		if _, err := classpath.MainClass(line.program.Jar); err != nil {
			return failed, err
		}
	}
	line.options.HandleSignals = true
	line.options.Cores = tuneRuntime(line.options.Cores)
	cleanUp, err := compileSource(line)
	defer cleanUp()
	if err != nil {
		return failed, err
	}
	if line.cpuProfile != "" {
		stop, failure := startProfile(line.cpuProfile)
		if failure != nil {
			return failed, failure
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	machine, err := engine.New(line.options)
	if err != nil {
		return failed, err
	}
	if line.version != nil {
		if err := printVersion(line, machine); err != nil || line.onlyVersion && line.program.ShowSettings == "" {
			return 0, err
		}
	}
	if status, err = machine.Run(context.Background(), line.program); err == nil && status == failed {
		explainFailure(line, machine)
	}
	return status, err
}

// printVersion starts with java's own first line, which build tools read.
func printVersion(line *commandLine, machine *engine.VM) error {
	jdk := machine.JDK()
	first := "openjdk " + jdk.Version
	if line.version == os.Stderr {
		first = fmt.Sprintf("openjdk version %q", jdk.Version)
	}
	_, err := fmt.Fprintf(line.version, "%s\nClass library at %s\najvm 64-Bit VM (build %s, %s, %s/%s, %s mode)\n",
		first, jdk.Home, engine.Build(), runtime.Version(), runtime.GOOS, runtime.GOARCH, machine.Mode())
	return err
}
