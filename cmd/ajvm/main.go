// Command ajvm runs a Java program, taking the options that java takes. See docs/options.md.
package main

import (
	"errors"
	"fmt"
	"os"

	_ "actorjvm/cmd/ajvm/preflight"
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
	saveAddressSpace()
	if sub, found := subcommandOf(args); found {
		return sub.run(args[1:])
	}
	line, err := javaCommand().parse(args, os.Getenv)
	if line.printNotes(); err == nil {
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
