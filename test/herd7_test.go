package test

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	herd7Model  = flag.String("herd7-model", "", "the path of jam21.cat")
	herd7Budget = flag.Duration("herd7-budget", 20*time.Second, "how long herd7 may take for one row")
)

// litmusText completes a test from its threads' bodies. It asks for all their locals, and for x0.
func litmusText(name string, threads []string) string {
	var bindings, bodies, question []string
	for i, body := range threads {
		for _, handle := range slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`X\d+`).FindAllString(body, -1)))) {
			bindings = append(bindings, fmt.Sprintf("%d:%s=%s;", i, handle, strings.ToLower(handle)))
		}
		for _, local := range regexp.MustCompile(`int (r\d+)`).FindAllStringSubmatch(body, -1) {
			question = append(question, fmt.Sprintf("%d:%s=0", i, local[1]))
		}
		bodies = append(bodies, fmt.Sprintf("Thread%d { %s }\n", i, body))
	}
	return fmt.Sprintf("Java %s\n{ %s }\n%sexists (%s)\n", name, strings.Join(bindings, " "), strings.Join(bodies, ""), strings.Join(append(question, "x0=0"), ` /\ `))
}

// each formats a text for 0 to n-1. %[2]d is the next number in a ring, and %[3]d the number plus one.
func each(n int, format string) (texts []string) {
	for i := range n {
		texts = append(texts, fmt.Sprintf(format, i, (i+1)%n, i+1))
	}
	return texts
}

func inTurn(n int, format string) string { return strings.Join(each(n, format), " ") }

// litmusFamily is a shape of test that has a size, on which JAM21 and our model agree.
type litmusFamily struct {
	name    string
	sizes   []int
	threads func(n int) []string
}

func litmusFamilies() []litmusFamily {
	return []litmusFamily{
		{"store buffering, threads", []int{2, 10, 16}, func(n int) []string {
			return each(n, "X%[1]d.setRelease(1); int r0 = X%[2]d.getAcquire();")
		}},
		{"the same with fences", []int{2, 6, 12}, func(n int) []string {
			return each(n, "X%[1]d.setOpaque(1); fullFence(); int r0 = X%[2]d.getOpaque();")
		}},
		{"load buffering, threads", []int{2, 10, 14}, func(n int) []string {
			return each(n, "int r0 = X%[1]d.get(); X%[2]d.set(1);")
		}},
		{"a guarded relay, threads", []int{3, 10, 30}, func(n int) []string {
			return append(each(n-1, "int r0 = X%[1]d.getAcquire(); if (r0 == 1) X%[3]d.setRelease(1);"), "X0.setRelease(1);")
		}},
		{"messages, variables", []int{2, 20, 200}, func(n int) []string {
			return []string{inTurn(n, "X%[3]d.setOpaque(1);") + " X0.setRelease(1);", "int r0 = X0.getAcquire(); if (r0 == 1) { " + inTurn(n, "int r%[3]d = X%[3]d.getOpaque();") + " }"}
		}},
		{"fences in one thread", []int{1, 10, 100}, func(n int) []string {
			return []string{inTurn(n, "X%[3]d.setOpaque(1); fullFence();") + " int r0 = X0.getOpaque();", "X0.setOpaque(1); fullFence(); int r0 = X1.getOpaque();"}
		}},
		{"coherence, writes and reads", []int{2, 5, 9}, func(n int) []string {
			return []string{inTurn(n, "X0.setRelease(%[3]d);"), inTurn(n, "int r%[1]d = X0.getAcquire();")}
		}},
		{"a counter, additions by two threads", []int{1, 3, 10}, func(n int) []string {
			return slices.Repeat([]string{inTurn(n, "int r%[1]d = X0.getAndAdd(1);")}, 2)
		}},
		{"an election, threads", []int{2, 6, 20}, func(n int) []string {
			return each(n, "int r0 = X0.compareAndExchange(0, %[3]d);")
		}},
	}
}

// compareWithHerd7 prints a row of whole processes' times. herd7 has one core, so ajvm gets no more.
func compareWithHerd7(t *testing.T, row string, files ...string) {
	states := regexp.MustCompile(`(?m)^(States \d+|(\S+=-?\d+; ?)+)$`)
	timed := func(command *exec.Cmd) ([]string, float64, error) {
		began := time.Now()
		output, err := command.Output()
		seconds := time.Since(began).Seconds()
		return states.FindAllString(string(output), -1), seconds, err
	}
	command := ajvm(t, append([]string{"litmus", "--format=herd"}, files...)...)
	command.Env = append(command.Environ(), "GOMAXPROCS=1")
	ours, ourTime, err := timed(command)
	if len(ours) == 0 || command.ProcessState.ExitCode() > 1 {
		t.Fatal(row, err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), *herd7Budget)
	defer cancel()
	theirs, theirTime, err := timed(exec.CommandContext(ctx, "herd7", append([]string{"-model", *herd7Model}, files...)...))
	switch fmt.Printf("| %s | %d | %.3f | ", row, len(ours)-len(files), ourTime); {
	case ctx.Err() != nil:
		fmt.Printf("over %.0f | |\n", herd7Budget.Seconds())
	case !slices.Equal(ours, theirs):
		t.Errorf("%s: the states differ (%v)", row, err)
	default:
		fmt.Printf("%.3f | %.3f |\n", theirTime, ourTime/theirTime)
	}
}

// TestLitmusBesideHerd7 prints a table, and fails only if the two tools list different states.
func TestLitmusBesideHerd7(t *testing.T) {
	if *herd7Model == "" {
		t.Skip("needs -herd7-model; see make compare-herd7")
	}
	corpora := must(filepath.Abs("../jmm/litmus/herd/testdata")) + "/"
	fmt.Println("| tests | states | ajvm s | herd7 s | ratio |")
	compareWithHerd7(t, "250 small tests", glob(corpora+"corpus/*.litmus")...)
	for _, file := range glob(corpora + "scale/*.litmus") {
		compareWithHerd7(t, strings.TrimSuffix(filepath.Base(file), ".litmus"), file)
	}
	for _, family := range litmusFamilies() {
		for _, n := range family.sizes {
			compareWithHerd7(t, fmt.Sprint(family.name, ": ", n), write(t, filepath.Join(t.TempDir(), "t.litmus"), litmusText("T", family.threads(n))))
		}
	}
}
