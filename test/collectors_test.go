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
