package test

import (
	"fmt"
	"regexp"
	"strconv"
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
		{"-XX:MaxMetaspaceSize=1m -Xshare:on", "explicit", `collections `},
		{"-XX:MaxMetaspaceSize=6m", "drop", `^defined all\n$`},
	} {
		got := run(t, ajvm(t, append(strings.Fields(c.options), "-cp", pausePrograms(t), "Knobs", c.action)...))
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
			{"large", "allocated\n", `Allocation Stall \(loader\) [.\d]+ms`},
		} {
			command := ajvm(t, collector, "-Xmx96m", "-Xlog:gc,gc+alloc:file=gc.log", "-cp", pausePrograms(t), "Server", c.action)
			got := run(t, command)
			if log := read(command.Dir, "gc.log"); got != (result{stdout: c.prints}) || !matches(c.logs, log) || matches("Pause Full", log) {
				t.Errorf("%s, %s:\n%v\nlog:\n%s", collector, c.action, got, log)
			}
		}
	}
}

// TestYoungPausesBesideLiveHeaps prints a table. Eden is fixed, so that only the live heap differs.
func TestYoungPausesBesideLiveHeaps(t *testing.T) {
	if !*measure {
		t.Skip("make bench-live-heap runs this")
	}
	const rounds = 5
	rows := [...][2]string{{"50000", "200"}, {"50000", "2000"}, {"500", "200"}, {"500", "2000"}}
	var pauses [len(rows)][]float64
	for i := range rounds * len(rows) {
		row := i % len(rows)
		writeEvery, live := rows[row][0], rows[row][1]
		got := measureCommand(t, false, "-Xms4g", "-Xmx5g", "-Xmn8m", "-Xlog:gc", "-cp", pausePrograms(t), "LiveHeap", live, writeEvery)
		_, serving, _ := strings.Cut(got.stdout, "System.gc()")
		for _, line := range regexp.MustCompile(`Pause Young .* ([.\d]+)ms`).FindAllStringSubmatch(serving, -1) {
			pauses[row] = append(pauses[row], must(strconv.ParseFloat(line[1], 64)))
		}
	}
	fmt.Println("| requests for each write | live MB | young pauses | median ms | p99 ms |")
	for i, row := range rows {
		fmt.Printf("| %s | %s | %d | %.3f | %.3f |\n", row[0], row[1], len(pauses[i]), median(pauses[i]), percentile99(pauses[i]))
	}
}
