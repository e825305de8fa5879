package check

import (
	"actorjvm/jmm/model"
)

// Kind is what went wrong.
type Kind string

// The kinds.
const (
	Race      Kind = "race"
	Exception Kind = "exception"
	Deadlock  Kind = "deadlock"
	Hang      Kind = "hang"
)

// Finding is a bug, and an execution that shows it.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Summary string `json:"summary"`
	// Variable is that of a race.
	Variable string `json:"variable,omitempty"`
	// Weak says that the execution has a stale read, and that the search for a simpler one found none without.
	Weak    bool       `json:"weak"`
	Threads []Involved `json:"threads"`
	Story   []Step     `json:"story"`
	// Omitted counts the early steps that the story leaves out.
	Omitted int    `json:"omitted,omitempty"`
	Output  string `json:"output"`
	Replay  string `json:"replay"`

	// signature tells different findings of a kind apart.
	signature string
	racing    []model.ID
	digest    uint32
	cost      int
}

// Involved is a thread's part in a finding, or without a Thread the cause of an exception.
type Involved struct {
	Thread string `json:"thread"`
	Does   string `json:"does"`
	// Place is the file and the line of the newest frame that is the program's own.
	Place string   `json:"place"`
	Stack []string `json:"stack"`
}

// Step is a line of a story.
type Step struct {
	Thread string `json:"thread"`
	Place  string `json:"place"`
	Text   string `json:"text"`
	Stale  bool   `json:"stale,omitempty"`
	// Racing marks the two accesses of a race.
	Racing bool `json:"racing,omitempty"`
}

// IsLike reports whether two findings are of one bug.
func (f *Finding) IsLike(other *Finding) bool {
	return f.Kind == other.Kind && f.signature == other.signature
}
