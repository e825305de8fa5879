package main

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"actorjvm/heap"
)

func collectorOptions() []option {
	const mostRatio = 1 << 16
	return []option{
		row("UseG1GC", toggled, "", "regions, concurrent marking, and pauses that keep to a target", collector(heap.G1)),
		row("UseSerialGC", toggled, "", "one worker, and no concurrent work", collector(heap.Serial)),
		row("UseParallelGC", toggled, "", "several workers, and no concurrent work", collector(heap.Parallel)),
		row("UseConcMarkSweepGC", toggled, "", "concurrent marking, and sweeping into free lists", collector(heap.CMS)),
		row("-XX:MaxGCPauseMillis=", joined, "N", "G1's pause target (5)", pauseTarget),
		row("-XX:ParallelGCThreads=", joined, "N", "how many workers a pause may use (one for each core)",
			count(math.MaxInt32, func(c *commandLine) *int { return &c.options.Tuning.Workers })),
		row("-XX:NewRatio=", joined, "N", "the size of the old generation to that of the young one",
			count(mostRatio, func(c *commandLine) *int { return &c.options.Tuning.NewRatio })),
		row("-XX:SurvivorRatio=", joined, "N", "the size of Eden to that of one survivor space (8)",
			count(mostRatio, func(c *commandLine) *int { return &c.options.Tuning.SurvivorRatio })),
		row("-XX:MaxTenuringThreshold=", joined, "N", "how many collections an object may stay young for (15)", tenuringThreshold),
		row("-XX:PretenureSizeThreshold=", joined, "SIZE", "allocate larger objects in the old generation",
			size("pretenuring threshold", 0, func(c *commandLine) *int { return &c.options.Tuning.Pretenure })),
		row("UseTLAB", toggled, "", "let threads allocate from buffers of their own (on)",
			set(func(c *commandLine, sign string) { c.options.Tuning.NoTLAB = sign == "-" })),
		row("UseGCOverheadLimit", toggled, "", "let Parallel give up when it does little but collect (on)",
			set(func(c *commandLine, sign string) { c.options.Tuning.NoOverheadLimit = sign == "-" })),
		row("DisableExplicitGC", toggled, "", "make System.gc() do nothing", toggle(func(c *commandLine) *bool { return &c.options.Tuning.IgnoreExplicit })),
		row("-XX:MaxRAMPercentage=", joined, "X", "the largest heap as a share of the memory, unless -Xmx is given (25)",
			percentage(func(c *commandLine) *float64 { return &c.options.MaxHeapPercent })),
		row("-XX:InitialRAMPercentage=", joined, "X", "the initial heap as a share of the memory, unless -Xms is given",
			percentage(func(c *commandLine) *float64 { return &c.options.InitialHeapPercent })),
		row("ExitOnOutOfMemoryError", toggled, "", "exit with status 3 when the heap or the metaspace is full",
			toggle(func(c *commandLine) *bool { return &c.options.ExitOnOutOfMemory })),
		row("-XX:MaxMetaspaceSize=", joined, "SIZE", "the most bytes of loaded class files",
			size("maximum metaspace size", 1, func(c *commandLine) *int { return &c.options.MaxMetaspace })),
	}
}

// collector chooses one. The last choice wins, and turning it off brings back the default.
func collector(which heap.Collector) action {
	return set(func(c *commandLine, sign string) {
		if sign != "-" {
			c.options.Collector = which
		} else if c.options.Collector == which {
			c.options.Collector = 0
		}
	})
}

func pauseTarget(c *commandLine, g given) error {
	var millis int
	err := count(math.MaxInt32, func(*commandLine) *int { return &millis })(c, g)
	c.options.Tuning.PauseTarget = time.Duration(millis) * time.Millisecond
	return err
}

func tenuringThreshold(c *commandLine, g given) error {
	// HotSpot takes one more than the greatest age, to mean never.
	age, err := strconv.Atoi(g.value)
	if err != nil || age < 0 || age > heap.MaxAge+1 {
		return fmt.Errorf("invalid option %s: expected a number from 0 to %d", g.whole, heap.MaxAge+1)
	}
	c.options.Tuning.MaxTenuring = new(min(age, heap.MaxAge))
	return nil
}

func percentage(field func(*commandLine) *float64) action {
	return func(c *commandLine, g given) (err error) {
		if *field(c), err = strconv.ParseFloat(g.value, 64); err == nil && *field(c) >= 0 && *field(c) <= 100 {
			return nil
		}
		return fmt.Errorf("invalid option %s: expected a number from 0 to 100", g.whole)
	}
}
