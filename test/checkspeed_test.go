package test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	fray       = flag.String("fray", "", "the directory that make compare-fray has installed Fray in")
	frayBudget = flag.Duration("fray-budget", 5*time.Second, "how long each tool searches each program, in whole seconds")
	checkSpeed = flag.Bool("check-speed", false, "measure ajvm check's rate and memory")
)

// runFray gives what Fray prints, and how long its process takes. A program is a class and its arguments.
func runFray(t *testing.T, cores, program string, options ...string) (string, time.Duration) {
	t.Helper()
	// Fray looks at its time limit only between executions.
	ctx, cancel := context.WithTimeout(t.Context(), *frayBudget+3*time.Second)
	defer cancel()
	class, args, _ := strings.Cut(program, " ")
	command := exec.CommandContext(ctx, "taskset", append([]string{
		"-c", cores, *fray + "/java/bin/java", "-ea", "-agentpath:" + *fray + "/libjvmti.so", "-javaagent:" + *fray + "/jars/fray-instrumentation-agent.jar",
		"-cp", *fray + "/jars/*", "org.pastalab.fray.core.MainKt", "--run-config=cli", "--clazz=" + class, "--method=main",
		"--args=" + strings.ReplaceAll(args, " ", ":"),
		"--classpath=" + checkClasses(t), "--output=" + t.TempDir(), "--scheduler=pos", "--iter=-1",
		"--timeline-coverage=none", fmt.Sprintf("--timeout=%.0f", frayBudget.Seconds()),
	}, options...)...)
	began := time.Now()
	output, _ := command.CombinedOutput() // the caller wants certain lines
	if !strings.Contains(string(output), "Fray Testing") {
		t.Fatal(string(output))
	}
	return string(output), time.Since(began)
}

// wantHalf spares Sizes, whose long executions under locks do not reach that.
func wantHalf(t *testing.T, program string, shareOfFraysTime float64) {
	if shareOfFraysTime > 0.5 && !strings.HasPrefix(program, "Sizes ") {
		t.Error("want at most half of Fray's time")
	}
}

// firstFailure is the median time of three searches. It is zero if most find nothing.
func firstFailure(search func(seed int) (found bool, took time.Duration)) time.Duration {
	const runs, never = 3, time.Duration(math.MaxInt64)
	var times []time.Duration
	for seed, misses := 0, 0; seed < runs; seed++ {
		found, took := search(seed)
		if !found {
			if misses, took = misses+1, never; misses > runs/2 {
				return 0
			}
		}
		times = append(times, took)
	}
	return median(times)
}

func compareFirstFailure(t *testing.T, program string) {
	ours := firstFailure(func(seed int) (bool, time.Duration) {
		began := time.Now()
		options := []string{"--races=off", fmt.Sprint("--seed=", seed), "--time=" + frayBudget.String()}
		findings, _ := runCheck(t, append(options, strings.Fields(program)...)...)
		return len(findings) > 0, time.Since(began)
	})
	theirs := firstFailure(func(int) (bool, time.Duration) {
		output, took := runFray(t, fmt.Sprint("0-", runtime.NumCPU()-1), program, "--memory")
		return strings.Contains(output, "Error found at iter"), took
	})
	switch {
	case ours == 0:
		t.Errorf("%s: ajvm finds nothing; Fray takes %v, or 0 for nothing", program, theirs)
	case theirs == 0:
		fmt.Printf("%-26s ajvm %5d ms, Fray finds nothing\n", program, ours.Milliseconds())
	default:
		fmt.Printf("%-26s ajvm %5d ms, Fray %5d ms: %.2f of its time\n", program, ours.Milliseconds(), theirs.Milliseconds(), ours.Seconds()/theirs.Seconds())
		wantHalf(t, program, ours.Seconds()/theirs.Seconds())
	}
}

// onOneCore gives the rate of a check that must find nothing, with its start-up, and its peak of resident megabytes.
func onOneCore(t *testing.T, limit, program string) (rate float64, peak int64) {
	t.Helper()
	command := ajvm(t, append([]string{"check", limit, "-cp", checkClasses(t)}, strings.Fields(program)...)...)
	command.Env = append(command.Env, "GOMAXPROCS=1")
	began := time.Now()
	got := run(t, command)
	count := regexp.MustCompile(`nothing found in (\d+) executions`).FindStringSubmatch(got.stdout)
	if count == nil {
		t.Fatal(got)
	}
	return must(strconv.ParseFloat(count[1], 64)) / time.Since(began).Seconds(), peakMegabytes(command)
}

func compareRate(t *testing.T, program string) {
	ours, _ := onOneCore(t, "--time="+frayBudget.String(), program)
	finished := regexp.MustCompile(`Run finished.*Iterations/sec: ([\d.]+)`)
	// Fray is faster if it keeps the program's classes, which one with static state may not bear.
	for _, classes := range []string{"--no-reset-class-loader", "--reset-class-loader"} {
		output, _ := runFray(t, "0", program, classes)
		if rate := finished.FindStringSubmatch(output); rate != nil && !strings.Contains(output, "Error found at iter") {
			theirs := must(strconv.ParseFloat(rate[1], 64))
			fmt.Printf("%-26s ajvm %6.0f/s, Fray %5.0f/s: %.1f times as many\n", program, ours, theirs, ours/theirs)
			wantHalf(t, program, theirs/ours)
			return
		}
	}
	fmt.Printf("%-26s ajvm %6.0f/s, Fray reports a failure or does not end\n", program, ours)
}

func TestCheckBesideFray(t *testing.T) {
	if *fray == "" {
		t.Skip("needs -fray; see make compare-fray")
	}
	wantClean(t, "LostUpdateFixed") // which builds all
	var programs []string
	for _, source := range glob("testdata/check/*[gdn].java") {
		programs = append(programs, classIn(source))
	}
	for _, name := range sizedCases() {
		for _, size := range []string{"2 2", "20 2", "2 20"} {
			programs = append(programs, "Sizes "+name+" "+size, "Sizes "+name+" "+size+" bug")
		}
	}
	for _, program := range programs {
		t.Run(program, func(t *testing.T) {
			if matches("[Bb]ug$", program) {
				compareFirstFailure(t, program)
			} else {
				compareRate(t, program)
			}
		})
	}
}

func TestCheckIsFastAndItsMemoryFlat(t *testing.T) {
	if !*checkSpeed {
		t.Skip("needs -check-speed; see make bench-check")
	}
	wantClean(t, "LostUpdateFixed") // which makes the start-up snapshot
	_, early := onOneCore(t, "--executions=50000", "LostUpdateFixed")
	rate, late := onOneCore(t, "--executions=1000000", "LostUpdateFixed")
	t.Logf("%.0f executions a second on one core; at most %d MB resident in 50,000 executions, and %d MB in a million", rate, early, late)
	if rate < 5000 || late > early+early/10 {
		t.Error("want 5,000 a second, and a tenth more memory at most")
	}
}
