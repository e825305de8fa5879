package report

import (
	"encoding/json"
	"io"
	"time"
)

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

// jsonVersion changes when a field of the summary is removed or changes its meaning.
const jsonVersion = 1

// WriteJSON writes the summaries as one JSON document.
func WriteJSON(w io.Writer, logs []*Summary) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Version int        `json:"version"`
		Logs    []*Summary `json:"logs"`
	}{jsonVersion, logs})
}
