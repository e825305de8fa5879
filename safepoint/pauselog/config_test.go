package pauselog

import (
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSelections(t *testing.T) {
	for options, want := range map[string]string{
		"-Xlog:gc":                              "gc",
		"-Xlog:GC=Info":                         "gc",
		"-Xlog:heap+gc":                         "gc,heap",
		"-Xlog:heap*":                           "gc,heap gc,heap,exit",
		"-Xlog:gc+age":                          "",
		"-Xlog:age*=debug":                      "gc,age",
		"-Xlog:safepoint":                       "safepoint",
		"-Xlog:all,gc*=off":                     "safepoint safepoint,late",
		"-Xlog:gc=off,gc":                       "gc",
		"-Xlog:all=warning":                     "",
		"-Xlog:gc -Xlog:async -Xlog:safepoint":  "gc safepoint",
		"-Xlog:gc -Xlog:disable -Xlog:gc+start": "gc,start",
		"-Xlog -Xlog:gc*=error":                 "safepoint safepoint,late",
	} {
		c := configure(t, append(strings.Fields(options), "-Xlog:jit=off::tags")...)
		stdout, stderr := run(t, c, youngPause(), fullPause())
		var sets []string
		for line := range strings.Lines(stdout) {
			sets = append(sets, strings.TrimSpace(line[1:strings.Index(line, "]")]))
		}
		slices.Sort(sets)
		if got := strings.Join(slices.Compact(sets), " "); got != want || stderr != "" {
			t.Errorf("%s logs %q and warns %q, want %q", options, got, stderr, want)
		}
	}
}

func TestInvalidOptionsNameTheirCause(t *testing.T) {
	for option, cause := range map[string]string{
		"-Xloggc:x":                         "expected -Xlog[",
		"-Xlog:gc:a:u:filecount=1:more":     "expected -Xlog[",
		"-Xlog:gcc":                         `tag "gcc"`,
		"-Xlog:gc,":                         `tag ""`,
		"-Xlog:gc*+age":                     `tag "gc*"`,
		"-Xlog:gc+gc":                       "repeated",
		"-Xlog:gc=loud":                     `level "loud"`,
		"-Xlog:gc:socket=x":                 `output "socket=x"`,
		"-Xlog:gc:file=":                    `output "file="`,
		`-Xlog:gc:file="a`:                  "quote",
		"-Xlog:gc::none,u":                  `decorator "none"`,
		"-Xlog:gc:a::filecount=1001":        "filecount",
		"-Xlog:gc:a::filecount=-1":          "filecount",
		"-Xlog:gc:a::filesize=1km":          "filesize",
		"-Xlog:gc:a::filesize=99999999999g": "filesize",
		"-Xlog:gc:a::colour=red":            `option "colour=red"`,
	} {
		var c Config
		if err := c.AddXlog(option); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want an error with %q", option, err, cause)
		}
	}
}

func TestRandomOptionsApplyWhollyOrNotAtAll(t *testing.T) {
	words := strings.Fields(`gc gc age all jit : : : , + * = " off trace file= stderr u none filesize= filecount= 3 k`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		option := "-Xlog:"
		for range random.IntN(8) {
			option += words[random.IntN(len(words))]
		}
		var c Config
		if err := c.AddXlog(option); (err != nil) != reflect.DeepEqual(c, Config{}) {
			t.Fatalf("%s: error %v, config %+v", option, err, c)
		}
	}
}

func TestOptionsFromProductionScripts(t *testing.T) {
	for _, test := range []struct{ option, file, line, warning string }{
		{
			"-Xlog:gc*,gc+age=trace,safepoint:file=logs/gc.log:utctime,pid,tags:filecount=32,filesize=64m",
			"logs/gc.log", "][gc,age  ] GC(0) - age   1:", "",
		},
		{
			"-Xlog:gc*:file=kafkaServer-gc.log:time,tags:filecount=10,filesize=100M",
			"kafkaServer-gc.log", "[2027-01-02T06:51:15.031+0100][gc,start] GC(0) Pause Young", "",
		},
		{
			"-Xlog:gc=info,heap*=trace,age*=debug,safepoint=info,promotion*=trace:file=gc.log:time,uptime,pid,tid,level:filecount=10,filesize=10485760",
			"gc.log", "][debug] GC(0) Desired survivor size", "",
		},
		{`-Xlog:gc,jni*:file="a:b=c.log":none`, "a:b=c.log", "Using Serial\n", "[warning][logging] No tag set matches selection: jni*.\n"},
	} {
		t.Chdir(t.TempDir())
		must(t, os.Mkdir("logs", 0o755))
		stdout, stderr := run(t, configure(t, test.option), youngPause())
		if log := readFile(t, test.file); !strings.Contains(log, test.line) {
			t.Errorf("%s: no %q in\n%s", test.option, test.line, log)
		}
		_, warning, _ := strings.Cut(stderr, "]")
		expect(t, stdout+warning, test.warning)
	}
}
