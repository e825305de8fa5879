package test

import (
	"context"
	"flag"
	"fmt"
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

// runFray gives what Fray prints, and how long its process takes.
func runFray(t *testing.T, cores, program string, options ...string) (string, time.Duration) {
	t.Helper()
	// Fray looks at its time limit only between executions.
	ctx, cancel := context.WithTimeout(t.Context(), *frayBudget+3*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, "taskset", append([]string{
		"-c", cores, *fray + "/java/bin/java", "-ea", "-agentpath:" + *fray + "/libjvmti.so", "-javaagent:" + *fray + "/jars/fray-instrumentation-agent.jar",
		"-cp", *fray + "/jars/*", "org.pastalab.fray.core.MainKt", "--run-config=cli", "--clazz=" + program, "--method=main",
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

func compareFirstFailure(t *testing.T, program string) {
	const runs = 3
	var ours, theirs []time.Duration
	for seed := range runs {
		began := time.Now()
		if findings, got := runCheck(t, "--races=off", fmt.Sprint("--seed=", seed), "--time="+frayBudget.String(), program); len(findings) == 0 {
			t.Fatal(got)
		}
		ours = append(ours, time.Since(began))
		if len(theirs) < seed {
			continue
		}
		if output, took := runFray(t, fmt.Sprint("0-", runtime.NumCPU()-1), program, "--memory"); strings.Contains(output, "Error found at iter") {
			theirs = append(theirs, took)
		}
	}
	if len(theirs) == 0 {
		fmt.Printf("%-26s ajvm %5d ms, Fray finds nothing\n", program, median(ours).Milliseconds())
		return
	}
	ratio := median(ours).Seconds() / median(theirs).Seconds()
	fmt.Printf("%-26s ajvm %5d ms, Fray %5d ms: %.2f of its time\n", program, median(ours).Milliseconds(), median(theirs).Milliseconds(), ratio)
	if ratio > 0.5 {
		t.Error("want at most half")
	}
}

// onOneCore gives the rate of a check that must find nothing, with its start-up, and its peak of resident megabytes.
func onOneCore(t *testing.T, limit, program string) (rate float64, peak int64) {
	t.Helper()
	command := ajvm(t, "check", limit, "-cp", checkClasses(t), program)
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
			if fmt.Printf("%-26s ajvm %6.0f/s, Fray %5.0f/s: %.1f times as many\n", program, ours, theirs, ours/theirs); ours < 2*theirs {
				t.Error("want at least twice")
			}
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
	for _, source := range glob("testdata/check/*[gdn].java") {
		program := classIn(source)
		t.Run(program, func(t *testing.T) {
			if strings.HasSuffix(program, "Bug") {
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
