package report

import (
	"cmp"
	"slices"
	"time"
)

// mostPoints is how many pauses a chart shows.
const mostPoints = 4000

// A timeline keeps every pause of a short log. Of a long one it keeps the longest in each interval, so that no
// spike is lost.
type timeline struct {
	points   []Pause
	interval time.Duration // 0 while all are kept
}

func (t *timeline) add(p Pause) {
	last := len(t.points) - 1
	switch {
	case last < 0 || t.interval == 0 || t.points[last].At/t.interval != p.At/t.interval:
		t.points = append(t.points, p.detached())
	case p.Total > t.points[last].Total:
		t.points[last] = p.detached()
	}
	if len(t.points) > mostPoints {
		t.thin()
	}
}

func (t *timeline) thin() {
	points := t.sorted()
	const intervals = mostPoints / 2
	t.points, t.interval = nil, points[len(points)-1].At/intervals-points[0].At/intervals+1
	for _, p := range points {
		t.add(p)
	}
}

func (t *timeline) sorted() []Pause {
	slices.SortStableFunc(t.points, func(a, b Pause) int { return cmp.Compare(a.At, b.At) })
	return t.points
}
