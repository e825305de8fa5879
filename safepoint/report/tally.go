package report

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// mostNames bounds a tally. Further names share one row.
	mostNames = 10_000
	others    = "(others)"
	// longestName is where a name is cut, so that rows take bounded memory.
	longestName = 1000
)

// A Row adds up the events that share a name.
type Row struct {
	Name  string        `json:"name"`
	Count int           `json:"count"`
	Total time.Duration `json:"total_ns"`
	Max   time.Duration `json:"max_ns"`
}

type tally map[string]*Row

// kept copies a name out of the line that it is part of.
func kept(name string) string { return strings.Clone(name[:min(len(name), longestName)]) }

func (t tally) add(name string, d time.Duration) {
	name = name[:min(len(name), longestName)]
	row := t[name]
	if row == nil && len(t) >= mostNames {
		name, row = others, t[others]
	}
	if row == nil {
		row = &Row{Name: kept(name)}
		t[row.Name] = row
	}
	row.Count, row.Total, row.Max = row.Count+1, row.Total+d, max(row.Max, d)
}

// rows has the greatest total first.
func (t tally) rows() []Row {
	rows := make([]Row, 0, len(t))
	for _, row := range t {
		rows = append(rows, *row)
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Total, a.Total), cmp.Compare(a.Name, b.Name)) })
	return rows
}
