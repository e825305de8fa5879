package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/valyala/fastjson"

	"actorjvm/safepoint/pauselog"
)

// findEvent gives the start of the JSON log's object in a line, or -1.
func findEvent(line string) int {
	if start := strings.Index(line, `{"version":`); start >= 0 {
		return start
	} else if strings.HasPrefix(line, "{") && strings.Contains(line, `"uptime_ns"`) {
		return 0 // a tool has put its keys in another order
	}
	return -1
}

// jsonReader reads the lines of --pause-log. encoding/json takes several times as long over them.
type jsonReader struct {
	*figures
	parser    fastjson.Parser
	lastPause uint64
}

func text(v *fastjson.Value, key string) string { return string(v.GetStringBytes(key)) }

func nanos(v *fastjson.Value, key string) time.Duration {
	return time.Duration(max(v.GetInt64(key), 0))
}

func hasFigure(v *fastjson.Value, key string) bool {
	if v = v.Get(key); v == nil {
		return false
	}
	n, err := v.Int64()
	return err == nil && n >= 0
}

func (r *jsonReader) line(line string) error {
	if !strings.Contains(line, `"uptime_ns"`) || !strings.Contains(line, `"collector"`) {
		return nil // the program's own
	}
	event, _ := r.parser.Parse(line)
	if !hasFigure(event, "uptime_ns") || !event.Exists("version") {
		r.damaged()
		return nil
	}
	if version := event.Get("version"); version.GetInt() != pauselog.JSONVersion {
		return fmt.Errorf("the log has version %v, and this ajvm reads version %d", version, pauselog.JSONVersion)
	}
	r.recognised, r.collector = true, text(event, "collector")
	start, duration := nanos(event, "uptime_ns"), nanos(event, "duration_ns")
	switch kind := text(event, "event"); {
	case kind == "pause" && hasFigure(event, "total_ns") && hasFigure(event, "time_to_stop_ns"):
		r.stop(event, start)
	case kind == "concurrent":
		r.clock.tick(start+duration, true)
		r.concurrent.add(text(event, "name"), duration)
	case kind == "stall":
		r.clock.tick(start+duration, true)
		r.stall(text(event, "thread"), duration)
	default:
		r.damaged()
	}
	return nil
}

func (r *jsonReader) stop(event *fastjson.Value, start time.Duration) {
	number := event.GetUint64("pause")
	if number <= r.lastPause {
		r.clock.restart()
	}
	r.lastPause = number
	p := Pause{
		Total: nanos(event, "total_ns"), ToStop: nanos(event, "time_to_stop_ns"), Whole: true,
		Cause: text(event, "operation"), Thread: text(event, "last_thread"), Frame: text(event, "last_frame"),
	}
	r.clock.tick(max(start-nanos(event, "since_last_ns"), 0), true)
	p.At = r.clock.tick(start+p.Total, true) - p.Total
	for _, c := range event.GetArray("collections") {
		p.include(r.collection(c))
	}
	if p.hasCulprit() {
		r.blame(p)
	}
	r.pause(p)
}

func (r *jsonReader) collection(c *fastjson.Value) Pause {
	for _, phase := range c.GetArray("phases") {
		r.phases.add(text(phase, "name"), nanos(phase, "duration_ns"))
	}
	title := text(c, "kind")
	for kind := range pauselog.Full + 1 {
		if kind.String() == title {
			title = kind.Describe(r.collector, text(c, "cause"))
			break
		}
	}
	after := c.Get("after")
	return Pause{Total: nanos(c, "duration_ns"), Cause: title, Heap: Heap{
		Before: c.GetUint64("before", "heap", "used"), After: after.GetUint64("heap", "used"),
		Capacity: after.GetUint64("heap", "capacity"), Old: after.GetUint64("old", "used"), Split: true,
	}}
}
