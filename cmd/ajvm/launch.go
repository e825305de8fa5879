package main

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"actorjvm/classloader/classpath"
	"actorjvm/engine"
)

func launch(line *commandLine) (status int, err error) {
	switch {
	case line.help != nil:
		return 0, javaCommand().printHelp(line.help)
	case line.fullVersion != nil:
		return 0, printFullVersion(line)
	case line.internalVersion:
		return 0, printInternalVersion(line)
	case line.program.DryRun && line.source.File != "":
		line.program.MainClass, line.source.File = "", "" // for java, compiling is part of the run
	}
	line.options.HandleSignals = true
	line.options.Cores = tuneRuntime(line.options.Cores)
	err = withProgram(line, func() (err error) {
		status, err = runProgram(line)
		return err
	})
	return status, err
}

// withProgram checks the jar or compiles the source file, and then has the program used, under the profiler if that is asked for.
func withProgram(line *commandLine, use func() error) error {
	if line.program.Jar != "" {
		// The library would say only that something is wrong with the jar.
		if _, err := classpath.MainClass(line.program.Jar); err != nil {
			return err
		}
	}
	cleanUp, err := compileSource(line)
	defer cleanUp()
	if err != nil {
		return err
	}
	return profile(line.cpuProfile, use)
}

func runProgram(line *commandLine) (status int, _ error) {
	machine, err := engine.New(line.options)
	if err != nil {
		return failed, err
	}
	if line.version != nil {
		if err := printVersion(line, machine); err != nil || line.onlyVersion && !line.program.DryRun {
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
	_, err := fmt.Fprintf(line.version, "%s\nClass library at %s\najvm 64-Bit VM (build %s, %s, %s/%s, %s mode)\n",
		versionLine(line.version, "version", jdk.Version), jdk.Home, engine.Build(), runtime.Version(), runtime.GOOS, runtime.GOARCH, machine.Mode())
	return err
}

func printFullVersion(line *commandLine) error {
	jdk, err := engine.FindJDK(line.options.JavaHome)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(line.fullVersion, versionLine(line.fullVersion, "full version", jdk.FullVersion))
	return err
}

func printInternalVersion(line *commandLine) error {
	jdk, err := engine.FindJDK(line.options.JavaHome)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("ajvm 64-Bit VM (%s) for %s-%s JRE (%s), built with %s\n", engine.Build(), runtime.GOOS, runtime.GOARCH, jdk.FullVersion, runtime.Version())
	return err
}

// versionLine is in java's form for a stream.
func versionLine(to *os.File, label, version string) string {
	if to == os.Stderr {
		return fmt.Sprintf("openjdk %s %q", label, version)
	}
	return "openjdk " + version
}
