package pauselog

import (
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// JSONVersion changes when a field is removed or changes its meaning.
const JSONVersion = 1

// jsonLog writes one JSON object an event.
type jsonLog struct {
	core      zapcore.Core
	start     time.Time
	collector string
}

func newJSONCore(out zapcore.WriteSyncer) zapcore.Core {
	encoder := zapcore.NewJSONEncoder(zapcore.EncoderConfig{
		EncodeTime:     zapcore.RFC3339NanoTimeEncoder,
		EncodeDuration: zapcore.NanosDurationEncoder,
	})
	return zapcore.NewCore(encoder, out, zapcore.InfoLevel)
}

func (j jsonLog) event(name string, start time.Time, fields ...zap.Field) {
	emit(j.core, zapcore.Entry{Time: start}, append([]zap.Field{
		zap.Int("version", JSONVersion),
		zap.String("event", name),
		zap.Time("time", start.UTC()),
		zap.Duration("uptime_ns", start.Sub(j.start)),
		zap.String("collector", j.collector),
	}, fields...)...)
}

func (j jsonLog) concurrent(c ConcurrentPhase) {
	if c.Ended {
		j.event("concurrent", c.Start, zap.Int("id", c.ID), zap.String("name", c.Name), zap.Duration("duration_ns", c.Duration))
	}
}

func (j jsonLog) stall(s Stall) {
	j.event("stall", s.Start, zap.String("thread", s.Thread), zap.Duration("duration_ns", s.Duration))
}

func (j jsonLog) pause(p Pause) {
	if !j.core.Enabled(zapcore.InfoLevel) {
		return
	}
	cause := p.Operation
	if len(p.Collections) > 0 && !p.Collections[0].Kind.marks() {
		cause = p.Collections[0].Cause
	}
	j.event("pause", p.Start,
		zap.Uint64("pause", p.Number),
		zap.String("operation", p.Operation),
		zap.String("cause", cause),
		zap.Duration("since_last_ns", p.SinceLast),
		zap.Duration("time_to_stop_ns", p.TimeToStop),
		zap.Duration("stopped_ns", p.Stopped),
		zap.Duration("total_ns", p.total()),
		zap.Int("running_threads", p.RunningThreads),
		zap.Int("total_threads", p.TotalThreads),
		zap.String("last_thread", p.LastThread),
		zap.String("last_frame", p.LastFrame),
		objects("collections", p.Collections, collectionFields),
	)
}

func collectionFields(c Collection) []zap.Field {
	regions, tenuring := zap.Skip(), zap.Skip()
	if r := c.Regions; r != (Regions{}) {
		regions = zap.Dict("regions", regionsField("before", r.Before), regionsField("after", r.After),
			zap.Int("eden_target", r.EdenTarget), zap.Int("survivor_target", r.SurvivorTarget))
	}
	if c.Kind.Evacuates() {
		tenuring = zap.Dict("tenuring",
			zap.Int("threshold", c.TenuringThreshold),
			zap.Int("max_threshold", c.MaxTenuringThreshold),
			zap.Uint64("desired_survivor_bytes", c.DesiredSurvivorBytes),
			zap.Uint64s("age_bytes", c.AgeBytes),
		)
	}
	return []zap.Field{
		zap.Int("id", c.ID),
		zap.Stringer("kind", c.Kind),
		zap.String("cause", c.Cause),
		zap.Duration("duration_ns", c.Duration),
		zap.Duration("user_ns", c.User),
		zap.Duration("system_ns", c.System),
		zap.Int("workers", max(c.Workers, 1)),
		zap.Bool("evacuation_failed", c.EvacuationFailed),
		usageField("before", c.Before),
		usageField("after", c.After),
		objects("phases", c.Phases, phaseFields),
		regions,
		tenuring,
	}
}

func regionsField(key string, r RegionCounts) zap.Field {
	return zap.Dict(key, zap.Int("eden", r.Eden), zap.Int("survivor", r.Survivor), zap.Int("old", r.Old),
		zap.Int("humongous", r.Humongous))
}

func phaseFields(p Phase) []zap.Field {
	return []zap.Field{zap.String("name", p.Name), zap.Duration("duration_ns", p.Duration)}
}

func usageField(key string, u Usage) zap.Field {
	space := func(key string, s Space) zap.Field {
		return zap.Dict(key, zap.Uint64("used", s.Used), zap.Uint64("capacity", s.Capacity))
	}
	return zap.Dict(key, space("heap", u.heap()), space("eden", u.Eden), space("survivor", u.Survivor),
		space("old", u.Old), space("metaspace", u.Metaspace))
}

func objects[T any](key string, items []T, fieldsOf func(T) []zap.Field) zap.Field {
	list := make([]zapcore.ObjectMarshaler, len(items))
	for i, item := range items {
		list[i] = zap.DictObject(fieldsOf(item)...)
	}
	return zap.Objects(key, list)
}
