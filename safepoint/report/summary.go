package report

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// mostWorst is how many of the longest pauses a summary lists.
const mostWorst = 10

// Heap is the heap around a pause, in bytes.
type Heap struct {
	Before   uint64 `json:"before"`
	After    uint64 `json:"after"`
	Capacity uint64 `json:"capacity"`
	Old      uint64 `json:"old,omitempty"` // the old generation's part of After
	Split    bool   `json:"split"`         // Old is known
}

// A Pause is one stop of the world.
type Pause struct {
	At          time.Duration `json:"at_ns"` // its start; in a log without times, as many seconds as its number
	Total       time.Duration `json:"total_ns"`
	ToStop      time.Duration `json:"time_to_stop_ns"`
	Whole       bool          `json:"whole"` // Total includes the wait for threads
	Cause       string        `json:"cause"`
	Collections int           `json:"collections"`
	Thread      string        `json:"last_thread,omitempty"`
	Frame       string        `json:"last_frame,omitempty"`
	Heap        Heap          `json:"heap,omitzero"`

	longest time.Duration // of its collections
}

// include adds the next collection in the pause. A full one gives the cause, or else the longest.
func (p *Pause) include(c Pause) {
	if isFull(c.Cause) || !isFull(p.Cause) && c.Total >= p.longest {
		p.Cause, p.longest = c.Cause, c.Total
	}
	if p.Collections++; p.Collections > 1 {
		c.Heap.Before = p.Heap.Before
	}
	if !c.Heap.Split && p.Heap.Split { // the text of a marking pause has no generations
		c.Heap.Old, c.Heap.Split = min(p.Heap.Old, c.Heap.After), true
	}
	p.Heap = c.Heap
}

func isFull(cause string) bool { return strings.HasPrefix(cause, "Full") }

func (p Pause) detached() Pause {
	p.Cause, p.Thread, p.Frame = kept(p.Cause), kept(p.Thread), kept(p.Frame)
	return p
}

func (p Pause) culprit() string {
	if p.Frame == "" {
		return strconv.Quote(p.Thread)
	}
	return strconv.Quote(p.Thread) + " at " + p.Frame
}

// Percentiles describes a set of lengths.
type Percentiles struct {
	P50  time.Duration `json:"p50_ns"`
	P90  time.Duration `json:"p90_ns"`
	P99  time.Duration `json:"p99_ns"`
	P999 time.Duration `json:"p99_9_ns"`
	Max  time.Duration `json:"max_ns"`
}

func percentilesOf(at func(percent float64) time.Duration) Percentiles {
	return Percentiles{at(50), at(90), at(99), at(99.9), at(100)}
}

// Damage counts the lines that begin to tell of a pause and cannot be read.
type Damage struct {
	Lines int `json:"damaged_lines"`
	First int `json:"first_damaged_line,omitempty"`
}

// Summary is what one log says. docs/pause-reports.md describes the fields.
type Summary struct {
	Name        string `json:"name"`
	Collector   string `json:"collector"`
	Count       int    `json:"count"`
	Collections int    `json:"collections"`
	Partial     int    `json:"count_without_wait"`
	Damage
	Percentiles
	Total   time.Duration `json:"total_ns"`
	Elapsed time.Duration `json:"elapsed_ns,omitempty"`
	Share   *float64      `json:"stopped_percent,omitempty"`
	ToStop  *Percentiles  `json:"time_to_stop,omitempty"`

	Causes     []Row   `json:"causes"`
	Phases     []Row   `json:"phases"`
	Late       []Row   `json:"late_threads"`
	Concurrent []Row   `json:"concurrent"`
	Stalls     []Row   `json:"stalls"`
	Worst      []Pause `json:"worst"`

	percentile func(percent float64) time.Duration
	timeline   []Pause
}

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
