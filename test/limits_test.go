package test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

// tangledClasses are a long chain, a lattice of interfaces with 2^60 paths, and a deeply nested annotation.
func tangledClasses() map[string][]byte {
	files := map[string][]byte{}
	super := classfile.ObjectName
	for i := range 2100 {
		name := fmt.Sprint("Chain", i)
		files[name+".class"], super = writer.NewClass(name, super).Bytes(), name
	}
	for i := range 61 {
		for _, side := range []string{"Left", "Right", "Lattice"} {
			b := writer.NewClass(fmt.Sprint(side, i), classfile.ObjectName)
			if side != "Lattice" {
				b.Flags = classfile.Public | classfile.Interface | classfile.Abstract
			}
			if i > 0 {
				b.Interfaces = []uint16{b.Class(fmt.Sprint("Left", i-1)), b.Class(fmt.Sprint("Right", i-1))}
			}
			files[fmt.Sprint(side, i, ".class")] = b.Bytes()
		}
	}
	b := writer.NewClass("Annotated0", classfile.ObjectName)
	deprecated, since := b.UTF8("Ljava/lang/Deprecated;"), b.UTF8("since")
	b.Attributes = append(b.Attributes, b.Attribute("RuntimeVisibleAnnotations", writer.U2(1, deprecated, 1, since),
		bytes.Repeat(append([]byte("@"), writer.U2(deprecated, 1, since)...), 200_000), []byte("s"), writer.U2(since)))
	files["Annotated0.class"] = b.Bytes()
	return files
}

// oversized is a directory of inputs past each limit.
func oversized(t *testing.T) string {
	directory := t.TempDir()
	litmus := func(statements, condition string) string {
		return fmt.Sprintf("Java T\n{ 0:X=x; }\nThread0 { %s }\nexists %s\n", statements, condition)
	}
	var locals strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&locals, "int r%d;", i)
	}
	const deep = 1_000_000
	good := archiveOf(t, zip.Store, map[string][]byte{"Report.class": []byte(read(helpers(t), "Report.class"))})
	for name, contents := range map[string]string{
		"tangled.jar":       archiveOf(t, zip.Store, tangledClasses()),
		"manifest.jar":      archiveOf(t, zip.Deflate, map[string][]byte{"META-INF/MANIFEST.MF": make([]byte, 17<<20)}),
		"class.jar":         archiveOf(t, zip.Deflate, map[string][]byte{"Huge.class": make([]byte, 40<<20)}),
		"cut.jar":           good[:len(good)/2],
		"flipped.jar":       strings.Replace(good, "PK\x03\x04", "PK\x03\x05", 1),
		"expression.litmus": litmus("int r = "+strings.Repeat("(", deep), "true"),
		"block.litmus":      litmus(strings.Repeat("{", deep), "true"),
		"condition.litmus":  litmus("", strings.Repeat("~", deep)),
		"names.litmus":      litmus(locals.String(), "true"),
		"long.litmus":       litmus(strings.Repeat("X.set(1);", deep), "true"),
		"line.log":          strings.Repeat("[", deep),
	} {
		write(t, filepath.Join(directory, name), contents)
	}
	return directory
}

func TestPastALimitComesARefusal(t *testing.T) {
	t.Parallel()
	directory, load := oversized(t), "-cp tangled.jar:"+limitTesters(t)+" Load "
	for line, message := range map[string]string{
		load + "Chain 0 2099":                   "LinkageError: class Chain2000 has more than 2000 superclasses",
		load + "Chain 2099 2099":                "StackOverflowError|LinkageError",
		load + "Lattice 60 60":                  "NoSuchFieldException",
		load + "Annotated 0 0":                  "StackOverflowError",
		"-jar manifest.jar":                     "manifest.jar: .* larger than 16 MiB",
		"-Xmx32m -cp class.jar Huge":            "OutOfMemoryError: Java heap space",
		"-cp cut.jar Report":                    "(?s)Could not find or load main class Report.*cut.jar on the class path is damaged",
		"-cp flipped.jar Report":                "flipped.jar on the class path is damaged",
		"-cp cut.jar:" + helpers(t) + " NoMain": "cut.jar on the class path is damaged",
		"@/dev/zero":                            "/dev/zero is larger than 16 MiB",
		"check --suppress /dev/zero Report":     "/dev/zero is larger than 16 MiB",
		"litmus expression.litmus":              "nested more than 200 deep",
		"litmus block.litmus":                   "nested more than 200 deep",
		"litmus condition.litmus":               "nested more than 200 deep",
		"litmus names.litmus":                   "at most 1000 different names",
		"litmus long.litmus":                    "larger than 1 MiB",
		"pauses line.log":                       "not a pause log",
	} {
		caps := []string{"ulimit -v 5000000", "ulimit -t 10", `exec "$@"`}
		if underRace() {
			caps = slices.Delete(caps, 0, 2)
		}
		got := run(t, inShell(strings.Join(caps, "; "), commandOf(t, directory, line)))
		if !matches(message, got.stdout+got.stderr) || strings.Contains(got.stderr, "goroutine") {
			t.Errorf("%s:\n%v\nwant %q", line, got, message)
		}
	}
}
