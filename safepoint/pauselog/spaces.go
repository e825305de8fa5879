package pauselog

import (
	"fmt"
	"time"
)

// spaces prints how a collection changed each part of memory.
func (t textLog) spaces(at time.Time, c Collection) {
	before, after := c.Before, c.After
	heapLine := func(format string, args ...any) {
		t.info(at, tagsHeap, "GC(%d) %s", c.ID, fmt.Sprintf(format, args...))
	}
	generations := func(young, old string) {
		heapLine("%s: %s Eden: %s From: %s", young,
			change(before.young(), after.young()), change(before.Eden, after.Eden), change(before.Survivor, after.Survivor))
		heapLine("%s: %s", old, change(before.Old, after.Old))
	}
	switch t.collector {
	case G1:
		r := c.Regions
		heapLine("Eden regions: %d->%d(%d)", r.Before.Eden, r.After.Eden, r.EdenTarget)
		heapLine("Survivor regions: %d->%d(%d)", r.Before.Survivor, r.After.Survivor, r.SurvivorTarget)
		heapLine("Old regions: %d->%d", r.Before.Old, r.After.Old)
		heapLine("Archive regions: 0->0")
		heapLine("Humongous regions: %d->%d", r.Before.Humongous, r.After.Humongous)
	case CMS:
		heapLine("ParNew: %s", shortChange(before.young(), after.young()))
		heapLine("CMS: %s", shortChange(before.Old, after.Old))
		t.info(at, tagsMetaspace, "GC(%d) Metaspace: %s", c.ID, shortChange(before.Metaspace, after.Metaspace))
		return
	case Parallel:
		generations("PSYoungGen", "ParOldGen")
	default:
		generations("DefNew", "Tenured")
	}
	metaspace := change(before.Metaspace, after.Metaspace)
	t.info(at, tagsMetaspace, "GC(%d) Metaspace: %s NonClass: %s Class: %s", c.ID,
		metaspace, metaspace, change(Space{}, Space{})) // there is no separate class space
}

// exit prints HotSpot's heap summary without its address ranges: a space here is a set of regions, not a range.
func (t textLog) exit(at time.Time, u Usage) {
	nameWidth, percentWidth := 20, 3
	generation := func(name string, s Space) {
		t.info(at, tagsHeapExit, " %-*s total %dK, used %dK", nameWidth, name, s.Capacity/kilobyte, s.Used/kilobyte)
	}
	space := func(name string, s Space) {
		t.info(at, tagsHeapExit, "  %s space %dK, %*d%% used", name, s.Capacity/kilobyte, percentWidth, s.Used*100/max(s.Capacity, 1))
	}
	young := func(name string) {
		generation(name, u.young())
		space("eden", u.Eden)
		space("from", u.Survivor)
		space("to  ", Space{Capacity: u.Survivor.Capacity})
	}
	t.info(at, tagsHeapExit, "Heap")
	switch t.collector {
	case G1:
		size := max(t.regionSize, 1)
		eden, survivors := (u.Eden.Used+size-1)/size, (u.Survivor.Used+size-1)/size
		generation("garbage-first heap", u.heap())
		t.info(at, tagsHeapExit, "  region size %dK, %d young (%dK), %d survivors (%dK)",
			size/kilobyte, eden+survivors, (eden+survivors)*size/kilobyte, survivors, survivors*size/kilobyte)
	case CMS:
		young("par new generation")
		generation("concurrent mark-sweep generation", u.Old)
	case Parallel:
		nameWidth, percentWidth = 15, 1
		young("PSYoungGen")
		generation("ParOldGen", u.Old)
		space("object", u.Old)
	default:
		young("def new generation")
		generation("tenured generation", u.Old)
		space(" the", u.Old)
	}
	t.info(at, tagsHeapExit, " Metaspace       used %dK, committed %[2]dK, reserved %[2]dK",
		u.Metaspace.Used/kilobyte, u.Metaspace.Capacity/kilobyte)
}

func change(before, after Space) string {
	return fmt.Sprintf("%dK(%dK)->%dK(%dK)",
		before.Used/kilobyte, before.Capacity/kilobyte, after.Used/kilobyte, after.Capacity/kilobyte)
}

func shortChange(before, after Space) string {
	return fmt.Sprintf("%dK->%dK(%dK)", before.Used/kilobyte, after.Used/kilobyte, after.Capacity/kilobyte)
}
