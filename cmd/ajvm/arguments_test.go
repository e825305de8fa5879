package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine"
)

func TestArgumentFileSyntax(t *testing.T) {
	for text, want := range map[string][]string{
		"a\tb\r\n\fc":                  {"a", "b", "c"},
		"a # comment 'x\nb":            {"a", "b"},
		`"a b"c 'd"e' "" "#"`:          {"a bc", `d"e`, "", "#"},
		`c:\x "c:\\x\t\q"`:             {`c:\x`, "c:\\x\tq"},
		"\"one \\\r\n    line\" two":   {"one line", "two"},
		"\"left open\nnext":            {"left open", "next"},
		"-Dname=h\u00e9llo\u00a0there": {"-Dname=h\u00e9llo\u00a0there"},
	} {
		if got := splitArgumentFile(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuotedArgumentsSurviveAFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	alphabet, quote := []rune("an \t\r\n\"'#@\\\u00e9"), strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	for range 2000 {
		var want []string
		var text string
		for range random.IntN(4) {
			word := make([]rune, random.IntN(6))
			for i := range word {
				word[i] = alphabet[random.IntN(len(alphabet))]
			}
			want, text = append(want, string(word)), text+`"`+quote.Replace(string(word))+"\"\n"
		}
		if got := splitArgumentFile(text); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestFilesExpandOnceAndOnlyBeforeTheMainClass(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arguments")
	if err := os.WriteFile(path, []byte("\ufeff@here Main one"), 0o666); err != nil {
		t.Fatal(err)
	}
	c, err := javaCommand().parse([]string{"--java-home", "@@jdk", "-cp", "@" + path, "@" + path}, func(string) string { return "" })
	want := engine.Program{MainClass: "Main", Args: []string{"one", "@" + path}}
	if err != nil || c.options.JavaHome != "@jdk" || c.options.ClassPath != "@here" || !reflect.DeepEqual(c.program, want) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestVariables(t *testing.T) {
	with := func(text string) (*commandLine, error) {
		return javaCommand().parse([]string{"Main"}, func(name string) string { return map[string]string{"JDK_JAVA_OPTIONS": text}[name] })
	}
	if c, err := with(`-Da='b \c' "-Dd=#"`); err != nil || !slices.Equal(c.options.Properties, []string{`a=b \c`, "d=#"}) {
		t.Errorf("got %q, %v", c.options.Properties, err)
	}
	for _, text := range []string{`"-Da`, "Main", "-jar a.jar", "-version", "--dry-run", "--list-modules", "-cp"} {
		if _, err := with(text); err == nil || !strings.HasPrefix(err.Error(), "JDK_JAVA_OPTIONS: ") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestFilesCanBeDisabled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "arguments")
	if err := os.WriteFile(path, []byte("--disable-@files"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ first, variable string }{{"--disable-@files", ""}, {"@" + path, ""}, {"-ea", "--disable-@files"}} {
		getenv := func(name string) string { return map[string]string{"JDK_JAVA_OPTIONS": c.variable}[name] }
		line, err := javaCommand().parse([]string{c.first, "-cp", "@@classes", "@Main"}, getenv)
		if err != nil || line.options.ClassPath != "@@classes" || line.program.MainClass != "@Main" {
			t.Errorf("%v: got %+v, %v", c, line, err)
		}
	}
}
