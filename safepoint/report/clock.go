package report

import "time"

// clock puts a log's events on one axis. Uptimes stay as they are, wall-clock times count from the first, and each
// further run in the same file follows the one before.
type clock struct {
	timed       bool // the log has times
	inRun       bool
	offset      time.Duration
	first, last time.Duration
}

func (c *clock) restart() { c.inRun = false }

// tick notes an event's time, and returns its place on the axis.
func (c *clock) tick(at time.Duration, relative bool) time.Duration {
	if !c.inRun {
		if c.inRun, c.offset = true, c.last; c.timed || !relative {
			c.offset -= at
		}
	}
	at += c.offset
	if !c.timed {
		c.timed, c.first = true, at
	}
	c.first, c.last = min(c.first, at), max(c.last, at)
	return at
}
