package main

import (
	"slices"
	"strings"
	"testing"
)

func TestHelpHasExamplesAndEveryOption(t *testing.T) {
	for _, c := range append(subcommands(), javaCommand()) {
		var help strings.Builder
		if err := c.printHelp(&help); err != nil || len(c.examples) == 0 {
			t.Errorf("%q has %d examples, %v", c.name, len(c.examples), err)
		}
		for _, e := range c.examples {
			if !strings.Contains(help.String(), e.line) || !strings.Contains(e.line, "ajvm "+c.name) {
				t.Errorf("%q is not shown, or is no example of %q", e.line, c.name)
			}
		}
		for _, o := range c.ownOptions() {
			if o.help != "" && !strings.Contains(help.String(), o.spellings()[0]) {
				t.Errorf("the help of %q lacks %s", c.name, o.names)
			}
		}
	}
}

func TestOptionsStandAnywhereAmongOperands(t *testing.T) {
	var c litmusCommand
	err := c.parse(strings.Fields("a --format json - --memory=sc -cp p b -- --time"))
	if err != nil || !slices.Equal(c.targets, []string{"a", "-", "b", "--time"}) || c.format != "json" || c.classPath != "p" || !c.options.SequentialOnly {
		t.Errorf("got %q, %v", c.targets, err)
	}
	for line, want := range map[string]string{
		"--format":      "--format requires table|json|herd",
		"--format xml":  "bad --format=xml: it is table, json or herd",
		"--fromat=json": `unrecognized option "--fromat=json" (did you mean --format table|json|herd?); see ajvm litmus --help`,
	} {
		if err := c.parse(strings.Fields(line)); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestCorrections(t *testing.T) {
	if err := new(checkCommand).parse([]string{"--race=off", "Main"}); err == nil || !strings.HasSuffix(err.Error(), "--races on|off?); see ajvm check --help") {
		t.Error(err)
	}
	for typed, want := range map[string]string{
		"-vresion": "-version", "--jar": "-jar FILE", "-xmx1g": "-XmxSIZE", "-mx1g": "-XmxSIZE", "–cp": "-cp PATH", "-cp=lib": "-cp PATH",
		"-XX:+UseSerailGC": "-XX:+UseSerialGC", "-XX:UseG1GC": "-XX:+UseG1GC", "-XX:MaxGcPauseMilis=5": "-XX:MaxGCPauseMillis=N",
		"--classpath": "-classpath PATH", "-Xlgo:gc": "-Xlog", "-q": "", "--frobnicate": "", "-": "",
	} {
		_, guess, _ := strings.Cut((&unknownOption{typed, javaCommand()}).Error(), "did you mean ")
		if guess, _, _ = strings.Cut(guess, "?"); guess != want {
			t.Errorf("%s: got %q, want %q", typed, guess, want)
		}
	}
	for typed, want := range map[string]string{"pause": "ajvm pauses", "limtus": "ajvm litmus", "help": "--help", "Check": "", "my.pkg.main": ""} {
		if got := adviceOn(typed); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct {
		line, words string
		files       bool
	}{
		{"", "check litmus pauses completion", true},
		{"-Xba", "-Xbatch", false},
		{"-Xmx", "-Xmx64m -Xmx256m -Xmx1g", false},
		{"-XX:+UseS", "-XX:+UseSuperWord -XX:+UseSerialGC", false},
		{"-XX:-Tie", "-XX:-TieredCompilation", false},
		{"-XX:CPUProfile=", "", true},
		{"-cp a --memory ", "host jmm sc", false},
		{"--memory=j", "--memory=jmm", false},
		{"-cp ", "", true},
		{"-ea l", "", true},
		{"Main -Xba", "", true},
		{"-jar a.jar -Xba", "", true},
		{"litmus a.litmus --format h", "herd", false},
		{"check --ra", "--races", false},
		{"check -Xba", "-Xbatch", false},
		{"check --memory ", "jmm sc", false},
		{"pauses -Xba", "", false},
		{"completion z", "zsh", false},
	} {
		words := strings.Split(c.line, " ")
		if got := complete(words[:len(words)-1], words[len(words)-1]); strings.Join(got.words, " ") != c.words || got.files != c.files {
			t.Errorf("%q: got %s", c.line, got)
		}
	}
}
