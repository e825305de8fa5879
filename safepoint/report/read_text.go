package report

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"actorjvm/safepoint/pauselog"
)

// mostCollections is more than one safepoint ever holds.
const mostCollections = 8

// textReader reads -Xlog lines. A collection's line waits for the Safepoint line that follows it, which has the
// whole time stopped. If the log has none, the collection counts as a pause by itself.
type textReader struct {
	*figures
	waiting     []Pause
	late        Pause       // ToStop, Thread and Frame of the last safepoint+late line
	generations generations // of the collection whose line is to come

	// The tag gc alone has ZGC's cycles, but not their pauses.
	pausesBeforeRun   int
	cycled, pauseless bool
}

// generations is what gc+heap lines have told: bytes, or G1's regions.
type generations struct {
	young, old Heap
	regions    bool
}

func (r *textReader) line(line string) {
	switch decorators, kind, rest := splitLine(line); kind {
	case gcMessage:
		r.gc(decorators, rest)
	case safepointMessage:
		r.safepoint(decorators, rest)
	case stoppedMessage:
		r.stopped(decorators, rest)
	case lateMessage:
		r.lateThread(rest)
	case stallMessage:
		rest, last := cutLastWord(rest)
		if d, ok := parseDuration(last); ok && strings.HasSuffix(rest, ")") {
			r.now(decorators)
			r.stall(strings.TrimSuffix(rest, ")"), d)
		}
	case launchMessage:
		r.launch(decorators, rest)
	case exitMessage:
		if rest == "" {
			r.now(decorators)
		}
	}
}

func (r *textReader) now(decorators string) time.Duration {
	at, relative, ok := timestamp(decorators)
	if !ok {
		return 0
	}
	return r.clock.tick(at, relative)
}

func (r *textReader) launch(decorators, collector string) {
	switch collector {
	case pauselog.Serial, pauselog.Parallel, pauselog.CMS, pauselog.G1, "The Z Garbage Collector", "Shenandoah", "Epsilon":
		r.endRun()
		r.clock.restart()
		r.now(decorators)
		r.collector, r.recognised = collector, true
	}
}

func (r *textReader) gc(decorators, message string) {
	_, message, numbered := parseAmount(message)
	if message, _ = strings.CutPrefix(message, ") "); !numbered || len(message) < len("Y: ") {
		return
	}
	if message[1:3] == ": " { // ZGC's generation
		message = message[3:]
	}
	r.cycled = r.cycled || r.lengths.count == r.pausesBeforeRun && strings.Contains(message, " Collection (") && strings.Contains(message, "%)->")
	name, last := cutLastWord(message)
	duration, ok := parseDuration(last)
	if !ok || !strings.HasSuffix(last, "ms") {
		if strings.HasPrefix(message, "Pause ") && !mayAnnounce(decorators, message) {
			r.damaged()
		}
		r.generation(message)
		return
	}
	rest, last := cutLastWord(name)
	heap, sized := parseChange(last)
	if sized {
		name = rest
	}
	switch {
	case strings.HasPrefix(name, "Pause "):
		r.collection(Pause{At: r.now(decorators) - duration, Total: duration, Cause: name[len("Pause "):], Heap: heap})
	case strings.HasPrefix(name, "Concurrent "):
		r.now(decorators)
		name, _, _ = strings.Cut(name, " (") // JDK 11 adds the times of the start and end
		r.concurrent.add(name, duration)
	case strings.HasPrefix(name, "   "): // a part of a phase
	case strings.Contains(decorators, "phases") || !strings.Contains(decorators, "[gc"):
		r.phases.add(strings.Trim(name, " :"), duration)
	}
}

// mayAnnounce reports whether a pause's line that has no length may be one of gc,start, and so need not be cut.
func mayAnnounce(decorators, message string) bool {
	return !strings.Contains(message, "->") && strings.Count(message, "(") == strings.Count(message, ")") &&
		!strings.Contains(strings.ReplaceAll(decorators, " ", ""), "[gc]")
}

func (r *textReader) generation(message string) {
	name, sizes, _ := strings.Cut(message, ": ")
	var sum *Heap
	switch name {
	case "DefNew", "PSYoungGen", "ParNew", "Eden regions":
		r.generations = generations{regions: name == "Eden regions"}
		fallthrough
	case "Survivor regions":
		sum = &r.generations.young
	case "Tenured", "ParOldGen", "CMS", "Old regions", "Archive regions", "Humongous regions":
		sum = &r.generations.old
	default:
		return
	}
	if change, ok := parseChange(sizes); ok {
		sum.Before, sum.After, sum.Capacity = sum.Before+change.Before, sum.After+change.After, sum.Capacity+change.Capacity
	}
}

func (r *textReader) collection(p Pause) {
	young, old := r.generations.young, r.generations.old
	switch all := young.After + old.After; {
	case all == 0:
	case r.generations.regions: // the last of each kind is part full, so regions give only the proportion
		p.Heap.Old, p.Heap.Split = p.Heap.After*old.After/all, true
	case young.Capacity > 0 && old.Capacity > 0:
		p.Heap = Heap{young.Before + old.Before, all, young.Capacity + old.Capacity, old.After, true}
	}
	r.generations, p.Collections = generations{}, 1
	if len(r.waiting) == mostCollections*2 {
		r.countAlone(mostCollections)
	}
	r.waiting = append(r.waiting, p)
}

// endRun counts the collections that no Safepoint line has followed.
func (r *textReader) endRun() {
	r.countAlone(len(r.waiting))
	r.pauseless = r.pauseless || r.cycled && r.lengths.count == r.pausesBeforeRun
	r.cycled, r.pausesBeforeRun = false, r.lengths.count
}

// countAlone makes each of the oldest collections that wait a pause by itself.
func (r *textReader) countAlone(oldest int) {
	for _, alone := range r.waiting[:oldest] {
		r.pause(alone)
	}
	r.waiting = slices.Delete(r.waiting, 0, oldest)
}

func (r *textReader) safepoint(decorators, message string) {
	operation, message, _ := strings.Cut(message, `"`)
	toStop, reached := nanosAfter(message, "Reaching safepoint: ")
	if total, ended := nanosAfter(message, "Total: "); reached && ended {
		r.stop(Pause{At: r.now(decorators) - total, Total: total, ToStop: toStop, Cause: operation})
	} else {
		r.damaged()
	}
}

// stopped reads the safepoint line of JDK 9 to 12.
func (r *textReader) stopped(decorators, message string) {
	first, second, _ := strings.Cut(message, " seconds, Stopping threads took: ")
	second, whole := strings.CutSuffix(second, " seconds")
	toStop, reached := parseDuration(second + "s")
	if total, ended := parseDuration(first + "s"); whole && reached && ended {
		r.stop(Pause{At: r.now(decorators) - total, Total: total, ToStop: toStop, Cause: "Safepoint"})
	} else {
		r.damaged()
	}
}

func (r *textReader) stop(p Pause) {
	if r.late.ToStop == p.ToStop {
		p.Thread, p.Frame = r.late.Thread, r.late.Frame
	}
	for _, c := range r.waiting {
		if c.Total > p.Total+time.Microsecond { // it belongs to a Safepoint line that was lost
			r.pause(c)
		} else {
			p.include(c)
		}
	}
	r.waiting, r.late, p.Whole = r.waiting[:0], Pause{}, true
	r.pause(p)
}

func (r *textReader) lateThread(message string) {
	toStop, ok := nanosAfter(message, " total) stopped after ")
	_, message, _ = strings.Cut(message, " ns: ")
	quoted, err := strconv.QuotedPrefix(message)
	if !ok || err != nil {
		return
	}
	r.late = Pause{ToStop: toStop, Frame: strings.TrimPrefix(message[len(quoted):], " at ")}
	r.late.Thread, _ = strconv.Unquote(quoted) // QuotedPrefix has checked it
	r.blame(r.late)
}
