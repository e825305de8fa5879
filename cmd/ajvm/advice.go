package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classpath"
	"actorjvm/engine"
)

// explainFailure prints what may help with a program that has failed.
func explainFailure(line *commandLine, machine *engine.VM) {
	if machine.RefusedMain() && line.source.File == "" {
		if advice := adviceOnRefusal(line, machine.JDK()); advice != "" {
			fmt.Fprintln(os.Stderr, advice)
		}
	}
	for _, problem := range classpath.Damage(line.options.ClassPath, strings.ReplaceAll(line.program.MainClass, ".", "/")) {
		fmt.Fprintln(os.Stderr, "Note:", problem)
	}
}

// adviceOnRefusal adds to what the JDK's launcher has said about a main class that it would not run. It may be empty.
func adviceOnRefusal(line *commandLine, jdk engine.JDK) string {
	name, entries := line.program.MainClass, filepath.SplitList(cmp.Or(line.options.ClassPath, "."))
	if jar := line.program.Jar; jar != "" {
		name, _ = classpath.MainClass(jar) // it has been read before
		entries = []string{jar}
	}
	path := classpath.New(entries)
	defer func() { _ = path.Close() }() // it was only read
	const majorAt = 6
	switch data, _, err := path.Find(strings.ReplaceAll(name, ".", "/")); {
	case name == "" || err != nil:
		return ""
	case len(data) >= majorAt+2 && string(data[:4]) == "\xca\xfe\xba\xbe":
		if needed := int(binary.BigEndian.Uint16(data[majorAt:])) - classfile.Java17 + 17; needed > jdk.Feature {
			return fmt.Sprintf("It needs JDK %d, and %s is JDK %d. Choose another with --java-home or JAVA_HOME.", needed, jdk.Home, jdk.Feature)
		}
		return ""
	case data != nil:
		return ""
	case line.program.Jar != "":
		return "The manifest of " + line.program.Jar + " names that class, and the jar does not hold it."
	}
	return cmp.Or(adviceOn(name), adviceOnPath(entries))
}

func adviceOnPath(entries []string) string {
	absent := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		_, err := os.Stat(cmp.Or(entry, "."))
		return err == nil
	})
	if len(absent) > 0 {
		return "These parts of the class path do not exist: " + strings.Join(absent, ", ")
	}
	return "Give the class with its package, and with -cp the directory or jar in which the packages start."
}

// adviceOn guesses what was meant by a name that has turned out to be no main class. It may be empty.
func adviceOn(name string) string {
	switch extension := filepath.Ext(name); {
	case extension == ".java":
		return "There is no source file " + name + "."
	case extension == ".class":
		return "Give the class's name and where it is, as in: ajvm -cp DIR my.pkg." + strings.TrimSuffix(filepath.Base(name), extension)
	case extension == ".jar":
		return "To run a jar: ajvm -jar " + name
	case extension == ".litmus":
		return "To run a litmus test: ajvm litmus " + name
	case extension == ".log":
		return "To summarise a pause log: ajvm pauses " + name
	case isFile(name+".java") && !isFile(name+".class"):
		return "To run the source file: ajvm " + name + ".java"
	case name != strings.ToLower(name): // a class is meant
		return ""
	}
	var closest nearest
	for _, c := range subcommands() {
		closest.consider(name, c.name, "Did you mean ajvm "+c.name+"? A command comes before all options.")
	}
	closest.consider(name, "help", "Did you mean ajvm --help?")
	closest.consider(name, "version", "Did you mean ajvm -version?")
	closest.consider(name, "run", "A program needs no command, as in: ajvm Main.java")
	return closest.proposal
}
