package test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	benchFlags  = flag.String("flags", "", "ajvm's options in benchmarks")
	peerFlags   = flag.String("peer-flags", "", "HotSpot's options in benchmarks")
	benchScale  = flag.String("scale", "100", "the benchmarks' size, in percent")
	benchRounds = flag.Int("rounds", 3, "how often the groups natives, api and model time each case")
	measure     = flag.Bool("measure", false, "run the benchmarks beside HotSpot")
)

const benchDirectory = "testdata/bench"

type measurement struct {
	result
	seconds, mib float64
	// Each pause, and its time to stop, in milliseconds.
	pauses, stops []float64
}

func percentile99(values []float64) float64 {
	if slices.Sort(values); len(values) == 0 {
		return 0
	}
	return values[int(math.Ceil(0.99*float64(len(values))))-1]
}

// measureCommand gives ajvm or HotSpot a command line.
func measureCommand(t *testing.T, peer bool, args ...string) measurement {
	t.Helper()
	command := ajvm(t, args...)
	if peer {
		command.Path = jdkTool(t, "java").Path
		command.Args[0] = command.Path
	}
	began := time.Now()
	got := run(t, command)
	seconds := time.Since(began).Seconds()
	if got.status != 0 {
		t.Fatal(got)
	}
	return measurement{result: got, seconds: seconds, mib: float64(peakMegabytes(command))}
}

// measureRun runs a benchmark on ajvm or on HotSpot. Only if asked does it log pauses.
func measureRun(t *testing.T, peer, pauses bool, options, source string, args ...string) (m measurement) {
	t.Helper()
	log := filepath.Join(t.TempDir(), "pauses")
	if pauses {
		options += " -Xlog:safepoint:file=" + log + "::filecount=0"
	}
	program := []string{"-cp", classesOf(t, filepath.Dir(source), "-sourcepath", benchDirectory+"/natives"), classIn(source)}
	m = measureCommand(t, peer, slices.Concat(strings.Fields(directives(read(source))["vm"]+" "+options), program, args)...)
	if pauses {
		for _, row := range regexp.MustCompile(`Reaching safepoint: (\d+) ns.*Total: (\d+) ns`).FindAllStringSubmatch(read(log), -1) {
			m.stops = append(m.stops, must(strconv.ParseFloat(row[1], 64))/1e6)
			m.pauses = append(m.pauses, must(strconv.ParseFloat(row[2], 64))/1e6)
		}
	}
	return m
}

// TestBenchmarks prints tables, and fails only if the two VMs print different results.
// Of three pairs of runs it shows the one with the median ratio.
func TestBenchmarks(t *testing.T) {
	if !*measure {
		t.Skip("make bench runs these")
	}
	for _, group := range []string{"compute", "threads", "gc", "startup"} {
		t.Run(group, func(t *testing.T) {
			sources, logRatios := glob(filepath.Join(benchDirectory, group, "*.java")), 0.0
			fmt.Println("| benchmark | ajvm s | HotSpot s | ratio | ajvm MiB | HotSpot MiB | ajvm p99 pause ms | HotSpot p99 pause ms |")
			for _, source := range sources {
				var pairs [3][2]measurement
				for i := range pairs {
					pairs[i][1] = measureRun(t, true, group == "gc", *peerFlags, source, *benchScale)
					if pairs[i][0] = measureRun(t, false, group == "gc", *benchFlags, source, *benchScale); pairs[i][0].stdout != pairs[i][1].stdout {
						t.Fatalf("%s printed %q, and on HotSpot %q", source, pairs[i][0].stdout, pairs[i][1].stdout)
					}
				}
				slices.SortFunc(pairs[:], func(a, b [2]measurement) int {
					return cmp.Compare(a[0].seconds/a[1].seconds, b[0].seconds/b[1].seconds)
				})
				ours, peer := pairs[1][0], pairs[1][1]
				logRatios += math.Log(ours.seconds / peer.seconds)
				fmt.Printf("| %s | %.3f | %.3f | %.2f | %.0f | %.0f | %.1f | %.1f |\n", classIn(source),
					ours.seconds, peer.seconds, ours.seconds/peer.seconds, ours.mib, peer.mib, percentile99(ours.pauses), percentile99(peer.pauses))
			}
			fmt.Printf("%s: geometric mean %.2f\n", group, math.Exp(logRatios/float64(len(sources))))
		})
	}
	t.Run("natives", benchNatives)
	t.Run("api", benchAPI)
	t.Run("model", benchModel)
	t.Run("scale", func(t *testing.T) {
		for _, count := range []string{"20000", "200000"} {
			start := func() string {
				return measureRun(t, false, false, *benchFlags, benchDirectory+"/scale/BlockedThreads.java", count).stdout
			}
			start() // a virtual machine may first have to get the memory from its host
			fmt.Print(start())
		}
		benchCrowds(t)
	})
}

// benchCrowds takes the crowds in turn and pools their runs, since one run's tail is a handful of pauses.
func benchCrowds(t *testing.T) {
	const rounds = 10
	crowds := []struct {
		young, blocked, spinning string
		sleeps, pauses, stops    []float64
	}{
		{young: "2m", blocked: "0", spinning: "2"}, {young: "2m", blocked: "0", spinning: "64"},
		{young: "8m", blocked: "0", spinning: "2"}, {young: "8m", blocked: "0", spinning: "64"},
		{young: "2m", blocked: "10000", spinning: "2"},
	}
	for i := range rounds * len(crowds) {
		c := &crowds[i%len(crowds)]
		m := measureRun(t, false, true, "-Xmn"+c.young+" "+*benchFlags, benchDirectory+"/scale/Crowd.java", c.blocked, c.spinning)
		c.pauses, c.stops = append(c.pauses, m.pauses...), append(c.stops, m.stops...)
		for slept := range strings.FieldsSeq(m.stdout) {
			c.sleeps = append(c.sleeps, must(strconv.ParseFloat(slept, 64))/1e6)
		}
	}
	fmt.Println("| -Xmn | blocked threads | spinning threads | p99 of a 1 ms sleep | p99 time to stop | median pause | p99 pause |")
	for _, c := range crowds {
		fmt.Printf("| %s | %s | %s | %.1f ms | %.0f µs | %.1f µs | %.0f µs |\n",
			c.young, c.blocked, c.spinning, percentile99(c.sleeps), 1e3*percentile99(c.stops), 1e3*median(c.pauses), 1e3*percentile99(c.pauses))
	}
}
