// Command ajvm runs a Java program, taking the options that java takes.
package main

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"actorjvm/engine"
)

func main() {
	line, err := parse(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		os.Exit(1)
	}
	o := line.options
	o.Stdin, o.Stdout, o.Stderr, o.HandleSignals, o.Cores = os.Stdin, os.Stdout, os.Stderr, true, runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(o.Cores + 2)
	machine, err := engine.New(o)
	status := 1
	if err == nil {
		status, err = machine.Run(context.Background(), line.program)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "Error:", err)
		if crash, ok := err.(*engine.CrashError); ok {
			fmt.Fprintf(os.Stderr, "%s\n", crash.Stack)
		}
		status = 1
	}
	os.Exit(status)
}
