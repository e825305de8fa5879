package test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var (
	soakFor   = flag.Duration("soak", 0, "how long to soak each collector, judging its use of memory")
	soakShare = flag.Int("soak-share", 10, "the percentage of a core that each soaking VM takes")
)

const soakSamples = 120

// gauge is something that a process must not use more and more of.
type gauge struct {
	name    string
	slack   int // how much more is still flat
	read    func(process string) (int, error)
	samples []int
}

func gauges() []gauge {
	entries := func(directory string) func(string) (int, error) {
		return func(process string) (int, error) {
			list, err := os.ReadDir(process + directory)
			return len(list), err
		}
	}
	return []gauge{
		{name: "resident KiB", slack: 6 << 10, read: residentKiB},
		{name: "descriptors", slack: 4, read: entries("/fd")},
		{name: "OS threads", slack: 4, read: entries("/task")},
	}
}

func residentKiB(process string) (int, error) {
	var size, resident int
	statm, err := os.ReadFile(process + "/statm")
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &resident)
	}
	return resident * os.Getpagesize() >> 10, err
}

// medians are those of the three thirds of the run. Resident memory swings by a tenth, so one low third is no sign of growth.
func (g *gauge) medians() (thirds [3]int) {
	count := len(g.samples) / len(thirds)
	for i := range thirds {
		thirds[i] = median(g.samples[i*count : (i+1)*count])
	}
	return thirds
}

// TestSoak checks only the program's results, for a moment, unless it is given -soak.
func TestSoak(t *testing.T) {
	t.Parallel()
	var all sync.WaitGroup // subtests that are parallel would take turns on a small machine
	for _, collector := range collectors() {
		all.Go(func() { t.Run(collector, func(t *testing.T) { soak(t, collector) }) })
	}
	all.Wait()
}

func soak(t *testing.T, collector string) {
	duration := max(*soakFor, time.Second)
	// The heap and the code cache are small, so that they reach their full size early.
	command := ajvmWithin(t, duration+5*time.Minute, collector, "-Xms48m", "-Xmx48m", "-XX:ReservedCodeCacheSize=8m",
		"-cp", classesOf(t, "testdata/soak"), "Soak", strconv.Itoa(int(duration.Seconds())), strconv.Itoa(*soakShare))
	var output strings.Builder
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	used, sampling := sample(command, *soakFor)
	if err := command.Wait(); err != nil || sampling != nil {
		t.Fatalf("%v, %v\n%s", err, sampling, &output)
	}
	if t.Log(strings.TrimSpace(output.String())); *soakFor == 0 {
		return
	}
	for _, g := range used {
		thirds := g.medians()
		if t.Logf("%s, by thirds: %v", g.name, thirds); thirds[2] > max(thirds[0], thirds[1])+g.slack {
			t.Errorf("%s grew: %v", g.name, g.samples)
		}
	}
}

func sample(command *exec.Cmd, duration time.Duration) ([]gauge, error) {
	used, began := gauges(), time.Now()
	for n := 0; duration > 0 && n < soakSamples; n++ {
		time.Sleep(time.Until(began.Add(duration / soakSamples * time.Duration(n))))
		for i := range used {
			value, err := used[i].read(fmt.Sprint("/proc/", command.Process.Pid))
			if err != nil {
				return nil, err
			}
			used[i].samples = append(used[i].samples, value)
		}
	}
	return used, nil
}
