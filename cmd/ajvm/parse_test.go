package main

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"actorjvm/engine"
	"actorjvm/engine/jit"
)

func parseLine(line string) (*commandLine, error) {
	return javaCommand().parse(strings.Fields(line), func(string) string { return "" })
}

func TestOptionsReachTheEngine(t *testing.T) {
	const line = "-Xmx2G -Xms512m -Xmn65536k -Xss1048576 -Xint -Xcomp -Xbatch -enableassertions:a... -dsa -XX:MaxDirectMemorySize=1k " +
		"-XX:ScavengeALotInterval=7 -XX:+ScavengeALot -XX:+DeoptimizeALot -XX:+VerifyAfterGC -XX:+VerifyIR -XX:+PrintCompilation " +
		"-XX:PrintIR=A::b -XX:CompileOnly=A -XX:SkipPasses=x,y -Xbootclasspath/a:p:q --add-reads=m=n --add-reads=o=n"
	c, err := parseLine(line + " -cp here Main -Xint")
	want := engine.Options{
		ClassPath: "here", BootClassPath: []string{"p", "q"}, Assertions: []string{"-ea:a...", "-dsa"}, Arguments: strings.Fields(line),
		Properties: []string{"sun.nio.MaxDirectMemorySize=1024", "jdk.module.addreads.0=m=n", "jdk.module.addreads.1=o=n"},
		MaxHeap:    2 << 30, InitialHeap: 512 << 20, YoungSize: 64 << 20, StackSize: 1 << 20, Mode: engine.Compiled,
		Debug: engine.Debug{CollectEvery: 7, VerifyAfterGC: true, DeoptimizeEvery: 100},
		Compiler: engine.CompilerOptions{Foreground: true, Options: jit.Options{
			PrintCompilation: true, PrintIR: "A::b", CompileOnly: "A", SkipPasses: []string{"x", "y"}, VerifyIR: true,
		}},
	}
	if err != nil || !reflect.DeepEqual(c.options, want) || !slices.Equal(c.program.Args, []string{"-Xint"}) {
		t.Errorf("got %+v, %v\nwant %+v", c.options, err, want)
	}
}

func TestLaunchScriptsHabits(t *testing.T) {
	c, err := javaCommand().parse(strings.Fields("-jar -Da=1 -Xmx1g -XX:ThreadStackSize=2048 -XX:AutoBoxCacheMax=999 app.jar -Db"), func(variable string) string {
		return map[string]string{"_JAVA_OPTIONS": "-Da=2"}[variable]
	})
	if o := c.options; err != nil || c.program.Jar != "app.jar" || !slices.Equal(c.program.Args, []string{"-Db"}) || o.MaxHeap != 1<<30 || o.StackSize != 2<<20 ||
		!slices.Equal(o.Properties, []string{"a=1", "java.lang.Integer.IntegerCache.high=999", "a=2"}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestSwitchesTurnOff(t *testing.T) {
	c, err := parseLine("-XX:+ScavengeALot -XX:-ScavengeALot -XX:DeoptimizeALotInterval=5 -XX:+VerifyIR -XX:-VerifyIR Main")
	if err != nil || !reflect.DeepEqual(c.options.Debug, engine.Debug{}) {
		t.Errorf("got %+v, %v", c.options.Debug, err)
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for _, option := range []string{
		"-Xmx", "-Xmx0", "-Xmxg", "-Xmx-1", "-Xmx+1g", "-Xmx1gb", "-Xmx9999999999t", "-Xmx1\xff", "-Xintx", "-eax", "-cp=a", "-", "-XX:", "-XX:+",
		"-XX:VerifyIR=1", "-XX:ActiveProcessorCount=0", "-XX:ScavengeALotInterval=x", "-XX:CPUProfile=", "--pause-log=", "--patch-module",
	} {
		if _, err := parseLine(option + " Main"); err == nil || !strings.Contains(err.Error(), option) {
			t.Errorf("%q: %v", option, err)
		}
	}
}

func TestHotSpotsTuningFlagsGetOneWarning(t *testing.T) {
	const flags = "-XX:G1ConcRefinementThreads=2 -XX:+C1ProfileCalls -XX:-RestrictContended -XX:+UseZGC -XX:-UseSHA256Intrinsics"
	if c, err := parseLine(flags + " Main"); err != nil || len(c.notes) != 1 || !strings.HasSuffix(c.notes[0], flags) {
		t.Errorf("got %q, %v", c.notes, err)
	}
	for _, bad := range []string{"-XX:+UseSerailGC", "-XX:UseZGC", "-XX:+G1ReservePercent=1", "-XX:OnOutOfMemoryError=kill"} {
		if _, err := parseLine(bad + " Main"); err == nil || !strings.Contains(err.Error(), bad) {
			t.Errorf("%s: %v", bad, err)
		}
	}
	if _, err := parseLine("-XX:+IgnoreUnrecognizedVMOptions -XX:+Whatever Main"); err != nil {
		t.Error(err)
	}
}

func TestEveryOptionIsDocumented(t *testing.T) {
	reference, err := os.ReadFile("../../docs/options.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range allOptions() {
		for name := range strings.FieldsSeq(o.names) {
			if !strings.Contains(string(reference), name) {
				t.Errorf("docs/options.md lacks %s", name)
			}
		}
	}
}
