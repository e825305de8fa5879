package test

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAnOutputReplacesOnlyAFileOfItsKind(t *testing.T) {
	classes := helpers(t)
	for name, line := range map[string]string{
		"lanes":   "check --executions=1 --html FILE -cp " + classes + " Report",
		"junit":   "check --executions=1 --xml FILE -cp " + classes + " Report",
		"graph":   "litmus mp.litmus --explain 1:data=0;1:ready=1 --graph FILE",
		"pauses":  "pauses gc.log --html FILE",
		"trace":   "--memory=jmm --trace FILE -cp " + classes + " Report",
		"profile": "-XX:CPUProfile=FILE -cp " + classes + " Report",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			precious := map[string]string{"Main.java": "class Main {}", "pom.xml": `<?xml version="1.0"?><project/>`, "events.jsonl": `{"action":"buy"}`}
			directory := tree(t, precious)
			write(t, filepath.Join(directory, "mp.litmus"), read("../examples/MessagePassing.litmus"))
			write(t, filepath.Join(directory, "gc.log"), "[0.1s][info][gc] Using G1\n")
			writeTo := func(file string) result { return launch(t, directory, strings.Replace(line, "FILE", file, 1)) }
			for file, content := range precious {
				if got := writeTo(file); got.status == 0 || !strings.Contains(got.stderr, "would replace") || read(directory, file) != content {
					t.Errorf("%s: %v", file, got)
				}
			}
			if got := writeTo("none/out"); got.status == 0 || got.stdout != "" || !strings.Contains(got.stderr, "none: no such file") {
				t.Errorf("into a missing directory: %v", got)
			}
			for range 2 {
				if got := writeTo("out"); got.status != 0 || read(directory, "out") == "" {
					t.Errorf("its own file: %v", got)
				}
			}
		})
	}
}
