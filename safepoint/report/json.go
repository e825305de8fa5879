package report

import (
	"fmt"
	"time"

	"github.com/valyala/fastjson"

	"actorjvm/safepoint/pauselog"
)

// jsonStart is how each line of a JSON log starts.
const jsonStart = `{"version":`

// jsonReader reads the lines of --pause-log. encoding/json takes several times as long over them.
type jsonReader struct {
	*figures
	parser     fastjson.Parser
	lastNumber uint64
}

func text(v *fastjson.Value, key string) string { return string(v.GetStringBytes(key)) }

func nanos(v *fastjson.Value, key string) time.Duration {
	return time.Duration(max(v.GetInt64(key), 0))
}

func (r *jsonReader) line(line string) error {
	event, _ := r.parser.Parse(line)
	if !event.Exists("uptime_ns") || !event.Exists("collector") {
		return nil // cut short, or the program's own
	}
	if version := event.GetInt("version"); version != pauselog.JSONVersion {
		return fmt.Errorf("the log has version %d, and this ajvm reads version %d", version, pauselog.JSONVersion)
	}
	r.recognised, r.collector = true, text(event, "collector")
	start, duration := nanos(event, "uptime_ns"), nanos(event, "duration_ns")
	switch text(event, "event") {
	case "pause":
		r.stop(event, start)
	case "concurrent":
		r.clock.tick(start+duration, true)
		r.concurrent.add(text(event, "name"), duration)
	case "stall":
		r.clock.tick(start+duration, true)
		r.stall(text(event, "thread"), duration)
	}
	return nil
}

func (r *jsonReader) stop(event *fastjson.Value, start time.Duration) {
	number := event.GetUint64("pause")
	if number <= r.lastNumber {
		r.clock.restart()
	}
	r.lastNumber = number
	p := Pause{
		Total: nanos(event, "total_ns"), ToStop: nanos(event, "time_to_stop_ns"), Whole: true,
		Cause: text(event, "operation"), Thread: text(event, "last_thread"), Frame: text(event, "last_frame"),
	}
	r.clock.tick(max(start-nanos(event, "since_last_ns"), 0), true)
	p.At = r.clock.tick(start+p.Total, true) - p.Total
	for _, c := range event.GetArray("collections") {
		p.include(r.collection(c))
	}
	if p.Thread != "" || p.Frame != "" {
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
