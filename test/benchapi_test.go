package test

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"actorjvm/engine"
	"actorjvm/safepoint/pauselog"
)

// benchAPI runs the benchmarks in this process, from New to Close, beside HotSpot as a child process.
func benchAPI(t *testing.T) {
	fmt.Println("| program | case | small: API ms | HotSpot ms | ratio | large: API ms | HotSpot ms | ratio |")
	for _, group := range []string{"api", "compute", "threads", "gc"} {
		for _, source := range glob(filepath.Join(benchDirectory, group, "*.java")) {
			timeSmallAndLarge(t, group+"/"+classIn(source), func(t *testing.T, percent int) []timing { return []timing{timeEmbedded(t, source, percent)} })
		}
	}
}

func timeEmbedded(t *testing.T, source string, percent int) timing {
	classes, size, vmOptions := classesOf(t, filepath.Dir(source)), strconv.Itoa(percent), directives(read(source))["vm"]
	lines := strings.Repeat("a line for a program that reads\n", 2000*percent)
	var ours, theirs strings.Builder

	peer := jdkTool(t, "java", append(strings.Fields(vmOptions), "-cp", classes, classIn(source), size)...)
	peer.Stdin, peer.Stdout = strings.NewReader(lines), &theirs
	began := time.Now()
	if err := peer.Run(); err != nil {
		t.Fatal(err)
	}
	peerTime := time.Since(began)

	options := engine.Options{ClassPath: classes, Stdin: strings.NewReader(lines), Stdout: &ours, Stderr: io.Discard, OnPause: func(pauselog.Pause) {}}
	if heap := regexp.MustCompile(`-Xmx(\d+)m`).FindStringSubmatch(vmOptions); heap != nil {
		options.MaxHeap = must(strconv.Atoi(heap[1])) << 20
		options.InitialHeap = options.MaxHeap
	}
	began = time.Now()
	machine := embed(t, options)
	status, err := machine.Run(t.Context(), engine.Program{MainClass: classIn(source), Args: []string{size}})
	if err = errors.Join(err, machine.Close()); err != nil || status != 0 || ours.String() != theirs.String() {
		t.Fatal(status, err, firstDifference(ours.String(), theirs.String()))
	}
	return timing{classIn(source), time.Since(began).Seconds(), peerTime.Seconds()}
}
