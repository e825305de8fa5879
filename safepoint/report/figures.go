package report

import (
	"slices"
	"time"
)

// mostWorst is how many of the longest pauses a summary lists.
const mostWorst = 10

// figures gathers a Summary from events.
type figures struct {
	recognised bool // some line was a log's
	collector  string
	clock      clock
	number     int // of the current line
	damage     Damage

	collections     int
	total           time.Duration
	lastStart       time.Duration
	lengths, toStop distribution
	timeline        timeline
	worst           []Pause // the longest first

	causes, phases, late, concurrent, stalls tally
}

func newFigures() *figures {
	return &figures{worst: []Pause{}, causes: tally{}, phases: tally{}, late: tally{}, concurrent: tally{}, stalls: tally{}}
}

func (f *figures) pause(p Pause) {
	f.recognised, f.collections, f.total = true, f.collections+p.Collections, f.total+p.Total
	f.lengths.add(p.Total)
	f.causes.add(p.Cause, p.Total)
	if p.Whole {
		f.toStop.add(p.ToStop)
	}
	if f.clock.timed {
		if early := f.lastStart - p.At; early > 0 && early <= time.Millisecond {
			p.At = f.lastStart // times in text are rounded, which must not reorder pauses
		}
		f.lastStart, f.clock.first = p.At, min(f.clock.first, p.At)
	} else {
		p.At = time.Duration(f.lengths.count) * time.Second
	}
	f.timeline.add(p)
	place := len(f.worst)
	for place > 0 && f.worst[place-1].Total < p.Total {
		place--
	}
	if place < mostWorst {
		f.worst = slices.Insert(f.worst[:min(len(f.worst), mostWorst-1)], place, p.detached())
	}
}

func (f *figures) damaged() {
	if f.damage.Lines++; f.damage.First == 0 {
		f.damage.First = f.number
	}
}

func (f *figures) blame(p Pause) {
	f.recognised = true
	f.late.add(p.culprit(), p.ToStop)
}

func (f *figures) stall(thread string, d time.Duration) {
	f.recognised = true
	f.stalls.add(thread, d)
}

func (f *figures) summary(name string) *Summary {
	s := &Summary{
		Name: name, Collector: f.collector, Count: f.lengths.count, Collections: f.collections,
		Partial: f.lengths.count - f.toStop.count, Total: f.total, Elapsed: f.clock.last - f.clock.first,
		Causes: f.causes.rows(), Phases: f.phases.rows(), Late: f.late.rows(), Concurrent: f.concurrent.rows(),
		Stalls: f.stalls.rows(), Worst: f.worst, Damage: f.damage,
		percentile: f.lengths.percentiles(), timeline: f.timeline.sorted(),
	}
	s.Percentiles = percentilesOf(s.percentile)
	if s.Elapsed > 0 {
		s.Share = new(min(100*float64(s.Total)/float64(s.Elapsed), 100)) // times are rounded to milliseconds
	}
	if f.toStop.count > 0 {
		s.ToStop = new(percentilesOf(f.toStop.percentiles()))
	}
	return s
}
