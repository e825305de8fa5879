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

// textLog words events as HotSpot 17 does, and those of CMS as HotSpot 11 does. Log analysers match these lines
// exactly, so a new fact gets a line and a tag set of its own.
type textLog struct {
	core       zapcore.Core
	collector  Collector
	regionSize uint64
}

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

func (t textLog) launch(at time.Time) {
	t.info(at, tagsGC, "Using %s", t.collector)
	switch {
	case t.collector != G1:
	case t.regionSize%megabyte == 0:
		t.info(at, tagsInit, "Heap Region Size: %dM", t.regionSize/megabyte)
	default:
		t.info(at, tagsInit, "Heap Region Size: %dK", t.regionSize/kilobyte)
	}
}

func (t textLog) concurrent(c ConcurrentPhase) {
	tags := tagsGC
	if t.collector == G1 && c.Name != MarkCycle {
		tags = tagsMarking
	}
	if !c.Ended {
		t.info(c.Start, tags, "GC(%d) %s", c.ID, c.Name)
		return
	}
	end := c.Start.Add(c.Duration)
	t.info(end, tags, "GC(%d) %s %s", c.ID, c.Name, millis(c.Duration))
	if t.collector == CMS { // without this line, GCToolKit loses the rest of the cycle
		t.cpu(end, c.ID, c.User, c.System, c.Duration)
	}
}

func (t textLog) cpu(at time.Time, id int, user, system, elapsed time.Duration) {
	t.info(at, tagsCPU, "GC(%d) User=%.2fs Sys=%.2fs Real=%.2fs", id, user.Seconds(), system.Seconds(), elapsed.Seconds())
}

func (t textLog) stall(s Stall) {
	t.info(s.Start.Add(s.Duration), tagsStall, "Allocation Stall (%s) %s", s.Thread, millis(s.Duration))
}

func (t textLog) collection(c Collection) {
	title := fmt.Sprintf("GC(%d) Pause %s", c.ID, c.Kind.Describe(t.collector, c.Cause))
	before, after, end := c.Before.heap(), c.After.heap(), c.Start.Add(c.Duration)

	t.info(c.Start, tagsStart, "%s", title)
	t.workers(c)
	t.phases(c)
	if c.Kind.Evacuates() {
		t.evacuationFailure(end, c)
		t.ages(end, c)
	}
	if !c.Kind.marks() {
		t.spaces(end, c)
	}
	t.info(end, tagsGC, "%s %dM->%dM(%dM) %s", title,
		before.Used/megabyte, after.Used/megabyte, after.Capacity/megabyte, millis(c.Duration))
	t.cpu(end, c.ID, c.User, c.System, c.Duration)
}

func (t textLog) workers(c Collection) {
	switch {
	case c.Workers == 0 || t.collector == Parallel:
	case c.Kind.Evacuates():
		t.info(c.Start, tagsTask, "GC(%d) Using %d workers of %d for evacuation", c.ID, c.Workers, c.MaxWorkers)
	case c.Kind == Full && t.collector == G1:
		t.info(c.Start, tagsTask, "GC(%d) Using %d workers of %d for full compaction", c.ID, c.Workers, c.MaxWorkers)
	}
}

func (t textLog) evacuationFailure(at time.Time, c Collection) {
	switch {
	case !c.EvacuationFailed:
	case t.collector == G1:
		t.info(at, tagsGC, "GC(%d) To-space exhausted", c.ID)
	default:
		t.info(at, tagsPromotion, "GC(%d) Promotion failed", c.ID)
	}
}

func (t textLog) phases(c Collection) {
	at := c.Start
	for _, phase := range c.Phases {
		start := at
		at = at.Add(phase.Duration)
		switch {
		case c.Kind == Full:
			t.info(start, tagsPhasesStart, "GC(%d) %s", c.ID, phase.Name)
			t.info(at, tagsPhases, "GC(%d) %s %s", c.ID, phase.Name, millis(phase.Duration))
		case c.Kind.Evacuates() && t.collector == G1:
			t.info(at, tagsPhases, "GC(%d)   %s: %.1fms", c.ID, phase.Name, phase.Duration.Seconds()*1000)
		default:
			t.line(at, zapcore.DebugLevel, tagsPhases, fmt.Sprintf("GC(%d) %s %s", c.ID, phase.Name, millis(phase.Duration)))
		}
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

func millis(d time.Duration) string { return fmt.Sprintf("%.3fms", d.Seconds()*1000) }
