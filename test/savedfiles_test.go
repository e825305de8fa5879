package test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// waysOfSaving change nothing that a file means.
func waysOfSaving() map[string]func(string) string {
	replacing := func(old, with string) func(string) string { return strings.NewReplacer(old, with).Replace }
	return map[string]func(string) string{
		"windows":     func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"blank lines": func(text string) string { return "\n" + strings.ReplaceAll(text, "\n", " \t\n\n") },
		"tabs":        replacing("\n", "\n\t"),
		"unended":     strings.TrimSpace,
	}
}

// Each file lies in a folder whose name is not ASCII, and is read in the C locale.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	const log = "[0.5s][info][gc] Using Serial\n[0.7s][info][gc] GC(0) Pause Young (Allocation Failure) 24M->3M(256M) 2.500ms\n"
	for _, c := range []struct {
		file, text, line, stdout string
		only                     string // a way of saving, for a slow command
	}{
		{file: "é.args", text: "# gr\xf6\xdfe in Latin-1\n-cp größe/é.jar\n-Dp=\"a b\"\nReport $p\n", line: "@größe/é.args", stdout: `^a b\n$`},
		{file: "é.args", text: "-jar größe/é.jar ok\n", line: "@größe/é.args", stdout: `^<ok>\n$`, only: "windows"},
		{file: "é.litmus", text: "// why\n" + read("../examples/MessagePassing.litmus"), line: "litmus --format json größe/é.litmus", stdout: `^\{.*"complete":true(.*"id"){4}`},
		{file: "é.log", text: log, line: "pauses --format json größe/é.log", stdout: `(?s)"Serial".*"max_ns": ?2500000\b`},
		{file: "Größe.JAVA", line: "größe/Größe.JAVA", stdout: `^246 3\n$`, only: "windows", text: `public class Größe {
			public static void main(String[] args) {
				System.out.println((int) Größe.class.getName().charAt(2) + " " + """
					ab
					""".length());
			}
		}
		`},
		{file: "é.races", text: "# why\nversion 1\nclass Racing\n", line: "check --executions 20 --suppress größe/é.races -cp größe/classes Racing", stdout: ``, only: "windows"},
	} {
		for way, save := range waysOfSaving() {
			if c.only != "" && way != c.only {
				continue
			}
			t.Run(c.line+"/"+way, func(t *testing.T) {
				t.Parallel()
				directory := t.TempDir()
				in := func(name string) string { return filepath.Join(directory, "größe", name) }
				jar(t, in("é.jar"), "Manifest-Version: 1.0\r\nMain-Class: Report\r\n\r\n")
				if err := os.Symlink(limitTesters(t), in("classes")); err != nil {
					t.Fatal(err)
				}
				write(t, in(c.file), save(c.text))
				if got := launch(t, directory, "LC_ALL=C "+c.line); got.status != 0 || !matches(c.stdout, got.stdout) {
					t.Error(got)
				}
			})
		}
	}
}
