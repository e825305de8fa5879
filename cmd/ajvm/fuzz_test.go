package main

import (
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile/classtest"
)

func FuzzArgumentFile(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, text string) {
		got := splitArgumentFile(text)
		if windows := splitArgumentFile(strings.ReplaceAll(text, "\n", "\r\n")); !slices.Equal(got, windows) {
			t.Errorf("%q gives %q, and with CRLF %q", text, got, windows)
		}
		if words, err := splitVariable(text); !strings.ContainsAny(text, `#'"`) && (err != nil || !slices.Equal(got, words)) {
			t.Errorf("%q gives %q, and in a variable %q, %v", text, got, words, err)
		}
	}, "# why\n-cp \"a b:\\\n   c\\\\d\"\t-Dx='\\n' Main\n", "-Xmx1g  -ea\n")
}

func FuzzCommandLine(f *testing.F) {
	classtest.Fuzz(f, func(t *testing.T, line string) {
		if strings.ContainsAny(line, "@*") {
			t.Skip("it names files to read")
		}
		if c, err := parseLine(line); err == nil && min(c.options.MaxHeap, c.options.InitialHeap, c.options.StackSize) < 0 {
			t.Errorf("%q gives a negative size", line)
		}
	}, "-Xmx1g -Xms16m -Xss512k -XX:+UseG1GC -XX:MaxGCPauseMillis=20 -cp a:b -Dp=1 -ea:a... Main x",
		"--memory=jmm --seed=7 -Xlog:gc:stderr --add-opens m/p=ALL-UNNAMED -XX:MaxRAMPercentage=50.5 -jar a.jar")
}
