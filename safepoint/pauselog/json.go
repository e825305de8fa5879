package pauselog

import (
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// jsonVersion changes when a field is removed or changes its meaning.
const jsonVersion = 1

// jsonLog writes one JSON object a pause.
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

func (j jsonLog) pause(p Pause) {
	if !j.core.Enabled(zapcore.InfoLevel) {
		return
	}
	cause := p.Operation
	if len(p.Collections) > 0 {
		cause = p.Collections[0].Cause
	}
	emit(j.core, zapcore.Entry{Time: p.Start},
		zap.Int("version", jsonVersion),
		zap.Uint64("pause", p.Number),
		zap.Time("time", p.Start.UTC()),
		zap.Duration("uptime_ns", p.Start.Sub(j.start)),
		zap.String("collector", j.collector),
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
	kind, tenuring := "full", zap.Skip()
	if !c.Full {
		kind, tenuring = "young", zap.Dict("tenuring",
			zap.Int("threshold", c.TenuringThreshold),
			zap.Int("max_threshold", c.MaxTenuringThreshold),
			zap.Uint64("desired_survivor_bytes", c.DesiredSurvivorBytes),
			zap.Uint64s("age_bytes", c.AgeBytes),
		)
	}
	return []zap.Field{
		zap.Int("id", c.ID),
		zap.String("kind", kind),
		zap.String("cause", c.Cause),
		zap.Duration("duration_ns", c.Duration),
		zap.Duration("user_ns", c.User),
		zap.Duration("system_ns", c.System),
		usageField("before", c.Before),
		usageField("after", c.After),
		objects("phases", c.Phases, phaseFields),
		tenuring,
	}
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
