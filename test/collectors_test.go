package test

import (
	"strings"
	"testing"
)

func TestCollectorOptionsAct(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ options, action, want string }{
		{"-Xlog:gc -Xshare:off", "measure", `(?s)Using G1\n.*under a region: true\n`},
		{"-Xlog:gc -XX:+UseSerialGC -XX:+UseParallelGC", "explicit", `(?s)Using Parallel\n.*collections 1\n`},
		{"-Xlog:gc -XX:+UseConcMarkSweepGC -XX:+DisableExplicitGC", "explicit", `(?s)Using Concurrent Mark Sweep\n.*collections 0\n`},
		{"-Xlog:gc+task -XX:ParallelGCThreads=5", "explicit", `workers of 5 `},
		{"-XX:MaxMetaspaceSize=8m", "keep", `^java.lang.OutOfMemoryError: Metaspace\n$`},
		{"-XX:MaxMetaspaceSize=6m", "drop", `^defined all\n$`},
	} {
		got := run(t, ajvm(t, append(strings.Fields(c.options), "-cp", classesOf(t, "testdata/pauses"), "Knobs", c.action)...))
		if got.status != 0 || !matches(c.want, got.stdout) {
			t.Errorf("%s, %s:\n%v", c.options, c.action, got)
		}
	}
}

func TestAServerNeedsNoFullCollection(t *testing.T) {
	t.Parallel()
	for _, collector := range []string{"-XX:+UseG1GC", "-XX:+UseConcMarkSweepGC"} {
		for _, c := range []struct{ action, prints, logs string }{
			{"redeploy", "unloaded most: true\n", `\(Metadata GC Threshold\)`},
			{"cache", "kept the hot entry: true, the cold one: false\n", "Pause Remark"},
			{"large", "allocated\n", "Pause Remark"},
		} {
			command := ajvm(t, collector, "-Xmx96m", "-Xlog:gc,gc+alloc:file=gc.log", "-cp", classesOf(t, "testdata/pauses"), "Server", c.action)
			got := run(t, command)
			if log := read(command.Dir, "gc.log"); got != (result{stdout: c.prints}) || !matches(c.logs, log) || matches("Pause Full", log) {
				t.Errorf("%s, %s:\n%v\nlog:\n%s", collector, c.action, got, log)
			}
		}
	}
}
