package pauselog

import (
	"fmt"
	"time"

	"go.uber.org/zap/zapcore"
)

const (
	kilobyte = 1 << 10
	megabyte = 1 << 20
)

// textLog words events as HotSpot 17's Serial collector does. Log analysers match these lines exactly, so a new
// fact gets a line and a tag set of its own.
type textLog struct{ core zapcore.Core }

// emit writes an entry dated when its event happened; a zap.Logger would date it now.
func emit(core zapcore.Core, entry zapcore.Entry, fields ...zapcore.Field) {
	core.Check(entry, nil).Write(fields...)
}

func (t textLog) line(at time.Time, level zapcore.Level, tags tagSet, message string) {
	emit(t.core, zapcore.Entry{Time: at, Level: level, LoggerName: string(tags), Message: message})
}

func (t textLog) info(at time.Time, tags tagSet, format string, args ...any) {
	t.line(at, zapcore.InfoLevel, tags, fmt.Sprintf(format, args...))
}

func (t textLog) pause(p Pause) {
	if p.waitedForThread() {
		t.lateThread(p)
	}
	for _, c := range p.Collections {
		t.collection(c)
	}
	t.info(p.Start.Add(p.total()), tagsSafepoint,
		"Safepoint %q, Time since last: %d ns, Reaching safepoint: %d ns, Cleanup: 0 ns, At safepoint: %d ns, Total: %d ns",
		p.Operation, p.SinceLast, p.TimeToStop, p.Stopped, p.total())
}

func (t textLog) lateThread(p Pause) {
	place := ""
	if p.LastFrame != "" {
		place = " at " + p.LastFrame
	}
	t.info(p.Start.Add(p.TimeToStop), tagsLate, "Last of %d running threads (%d total) stopped after %d ns: %q%s",
		p.RunningThreads, p.TotalThreads, p.TimeToStop, p.LastThread, place)
}

func (t textLog) collection(c Collection) {
	kind := "Young"
	if c.Full {
		kind = "Full"
	}
	title := fmt.Sprintf("GC(%d) Pause %s (%s)", c.ID, kind, c.Cause)
	before, after, end := c.Before, c.After, c.Start.Add(c.Duration)

	t.info(c.Start, tagsStart, "%s", title)
	t.phases(c)
	if !c.Full {
		t.ages(end, c)
	}
	t.info(end, tagsHeap, "GC(%d) DefNew: %s Eden: %s From: %s", c.ID,
		change(before.young(), after.young()), change(before.Eden, after.Eden), change(before.Survivor, after.Survivor))
	t.info(end, tagsHeap, "GC(%d) Tenured: %s", c.ID, change(before.Old, after.Old))
	metaspace := change(before.Metaspace, after.Metaspace)
	t.info(end, tagsMetaspace, "GC(%d) Metaspace: %s NonClass: %s Class: %s", c.ID,
		metaspace, metaspace, change(Space{}, Space{})) // there is no separate class space
	t.info(end, tagsGC, "%s %dM->%dM(%dM) %s", title,
		before.heap().Used/megabyte, after.heap().Used/megabyte, after.heap().Capacity/megabyte, millis(c.Duration))
	t.info(end, tagsCPU, "GC(%d) User=%.2fs Sys=%.2fs Real=%.2fs", c.ID,
		c.User.Seconds(), c.System.Seconds(), c.Duration.Seconds())
}

func (t textLog) phases(c Collection) {
	at := c.Start
	for _, phase := range c.Phases {
		t.info(at, tagsPhasesStart, "GC(%d) %s", c.ID, phase.Name)
		at = at.Add(phase.Duration)
		t.info(at, tagsPhases, "GC(%d) %s %s", c.ID, phase.Name, millis(phase.Duration))
	}
}

func (t textLog) ages(at time.Time, c Collection) {
	threshold := fmt.Sprintf("threshold %d (max threshold %d)", c.TenuringThreshold, c.MaxTenuringThreshold)
	t.line(at, zapcore.DebugLevel, tagsAge,
		fmt.Sprintf("GC(%d) Desired survivor size %d bytes, new %s", c.ID, c.DesiredSurvivorBytes, threshold))
	t.line(at, traceLevel, tagsAge, fmt.Sprintf("GC(%d) Age table with %s", c.ID, threshold))
	var total uint64
	for age, size := range c.AgeBytes {
		if total += size; size > 0 {
			t.line(at, traceLevel, tagsAge, fmt.Sprintf("GC(%d) - age %3d: %10d bytes, %10d total", c.ID, age, size, total))
		}
	}
}

// exit prints HotSpot's heap summary without its address ranges: a space here is a set of regions, not a range.
func (t textLog) exit(at time.Time, u Usage) {
	generation := func(name string, s Space) {
		t.info(at, tagsHeapExit, " %-20s total %dK, used %dK", name, s.Capacity/kilobyte, s.Used/kilobyte)
	}
	space := func(name string, s Space) {
		t.info(at, tagsHeapExit, "  %s space %dK, %3d%% used", name, s.Capacity/kilobyte, s.Used*100/max(s.Capacity, 1))
	}
	t.info(at, tagsHeapExit, "Heap")
	generation("def new generation", u.young())
	space("eden", u.Eden)
	space("from", u.Survivor)
	space("to  ", Space{Capacity: u.Survivor.Capacity})
	generation("tenured generation", u.Old)
	space(" the", u.Old)
	t.info(at, tagsHeapExit, " Metaspace       used %dK, committed %[2]dK, reserved %[2]dK",
		u.Metaspace.Used/kilobyte, u.Metaspace.Capacity/kilobyte)
}

func change(before, after Space) string {
	return fmt.Sprintf("%dK(%dK)->%dK(%dK)",
		before.Used/kilobyte, before.Capacity/kilobyte, after.Used/kilobyte, after.Capacity/kilobyte)
}

func millis(d time.Duration) string { return fmt.Sprintf("%.3fms", d.Seconds()*1000) }
