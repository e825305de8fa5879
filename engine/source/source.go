// Package source compiles a program that is given as a source file. The JDK's compiler does the work,
// on a VM of its own, and the classes are cached under a digest of all that they were made from.
package source

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"actorjvm/engine"
	"actorjvm/engine/release"
)

//go:embed CompileProgram.java
var driverSource string

const driverClass = "CompileProgram"

// ErrRejected means that the compiler found errors, and has printed them.
var ErrRejected = errors.New("compilation failed")

// Program is a source file, and how to compile it.
type Program struct {
	File string
	// Text, if set, stands for the content of a file that need not exist, and that has no sources around it.
	Text []byte
	// Release is the version of the language and its library. Empty means the JDK's.
	Release string
	Cache   Cache
}

// Compile gives the main class, and the options to run it with: those given, with the classes first on the class path.
// The compiler prints to the options' Stderr.
func (p Program) Compile(ctx context.Context, options engine.Options) (mainClass string, _ engine.Options, err error) {
	c := compilation{Program: p, options: options}
	if c.text = p.Text; p.Text == nil {
		if c.text, err = os.ReadFile(p.File); err != nil {
			return "", options, fmt.Errorf("cannot read the source file: %w", err)
		}
	}
	if line := slices.IndexFunc(bytes.Split(c.text, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) }); line >= 0 {
		return "", options, fmt.Errorf("%s is not UTF-8 text: see its line %d", p.File, line+1)
	}
	if c.jdk, err = engine.FindJDK(options.JavaHome); err != nil {
		return "", options, err
	}
	if c.jdk.Lacks("jdk.compiler") {
		return "", options, fmt.Errorf("%s is a JRE, which has no compiler for %s: set JAVA_HOME to a JDK, or run compiled classes", c.jdk.Home, p.File)
	}
	c.options.ClassPath = cmp.Or(options.ClassPath, os.Getenv("CLASSPATH"), ".")
	directory, r, err := c.classes(ctx)
	if err != nil {
		return "", options, err
	}
	options.ClassPath = directory + ":" + c.options.ClassPath
	if r.root != "" {
		options.ClassPath += ":" + r.root // for its resources
	}
	options.Properties = append(slices.Clip(options.Properties), "jdk.launcher.sourcefile="+c.absolute())
	return r.mainClass, options, nil
}

type compilation struct {
	Program
	options engine.Options
	jdk     engine.JDK
	text    []byte
}

func (c *compilation) absolute() string {
	path, _ := filepath.Abs(c.File) // the file has been read, so the working directory exists
	return path
}

// report is what the driver found out.
type report struct {
	mainClass, root string
	packages        []string
}

func parseReport(text []byte) (r report, valid bool) {
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if len(lines) < 2 {
		return r, false
	}
	return report{lines[0], lines[1], lines[2:]}, true
}

// classes finds or makes the directory of the program's classes. That takes two keys. The first, from the source
// and the options, leads to the last report, which says what else the compiler read. The second covers that too.
func (c *compilation) classes(ctx context.Context) (directory string, r report, err error) {
	traits, _ := release.Of(c.jdk.Feature)
	sourceTrees := traits.SourceTrees && c.Text == nil
	place, options := filepath.Base(c.File), c.javacOptions()
	if sourceTrees {
		place = c.absolute()
	}
	first := digest(append([]string{c.jdk.Home, c.jdk.Version, driverSource, place, string(c.text)}, options...)...)
	last, _ := os.ReadFile(c.Cache.path(first))
	if r, valid := parseReport(last); valid && c.Cache.use(first) {
		if second := digest(first, string(last), c.surroundings(r)); c.Cache.useClasses(second) {
			return c.Cache.path(second), r, nil
		}
	}

	driver, err := c.driver(ctx)
	if err != nil {
		return "", r, err
	}
	directory, err = c.Cache.make(func(draft string) (key string, err error) {
		copied, reportFile := filepath.Join(draft, ".source"), filepath.Join(draft, ".report")
		if err := os.WriteFile(copied, c.text, 0o600); err != nil {
			return "", err
		}
		args := append([]string{c.File, copied, draft, strconv.FormatBool(sourceTrees)}, options...)
		if err := c.run(ctx, driver, engine.Program{MainClass: driverClass, Args: args}); err != nil {
			return "", err
		}
		text, err := os.ReadFile(reportFile)
		r, _ = parseReport(text)
		return digest(first, string(text), c.surroundings(r)), cmp.Or(err, os.Rename(reportFile, c.Cache.path(first)))
	})
	return directory, r, err
}

// driver finds or makes the directory of CompileProgram's classes.
func (c *compilation) driver(ctx context.Context) (string, error) {
	key := digest(c.jdk.Version, driverSource)
	if c.Cache.useClasses(key) {
		return c.Cache.path(key), nil
	}
	return c.Cache.make(func(draft string) (string, error) {
		file := filepath.Join(draft, driverClass+".java")
		if err := os.WriteFile(file, []byte(driverSource), 0o600); err != nil {
			return "", err
		}
		// Without invokedynamic for strings, the driver starts sooner.
		args := []string{"-proc:none", "-XDstringConcat=inline", "-cp", draft, "-d", draft, file}
		return key, c.run(ctx, draft, engine.Program{Module: "jdk.compiler/com.sun.tools.javac.Main", Args: args})
	})
}

func (c *compilation) run(ctx context.Context, classPath string, program engine.Program) error {
	const stackSize = 8 << 20 // the compiler recurses over long expressions
	stderr := cmp.Or[io.Writer](c.options.Stderr, os.Stderr)
	machine, err := engine.New(engine.Options{
		JavaHome: c.jdk.Home, ClassPath: classPath, Cores: c.options.Cores, StackSize: stackSize,
		Snapshots: engine.Snapshots{Directory: c.options.Snapshots.Directory},
		Stdin:     new(bytes.Buffer), Stdout: stderr, Stderr: stderr,
	})
	if err != nil {
		return err
	}
	status, err := machine.Run(ctx, program)
	if err == nil && status != 0 {
		err = ErrRejected
	}
	return errors.Join(err, machine.Close())
}

// javacOptions passes on those of the VM's options that mean something to the compiler.
func (c *compilation) javacOptions() []string {
	options := []string{
		"-proc:none", "-Xdiags:verbose", "-Xlint:deprecation,unchecked,overrides,-options", "-Xprefer:source", "--class-path", c.options.ClassPath,
	}
	for _, argument := range c.options.Arguments {
		switch name, _, _ := strings.Cut(argument, "="); name {
		case "--module-path", "--upgrade-module-path", "--add-exports", "--add-modules", "--limit-modules", "--enable-preview":
			if argument != "--add-modules=ALL-DEFAULT" {
				options = append(options, argument)
			}
		}
	}
	if own := strconv.Itoa(c.jdk.Feature); cmp.Or(c.Release, own) == own {
		return append(options, "--source", own) // --release would hide the JDK's internals from --add-exports
	}
	return append(options, "--release", c.Release)
}
