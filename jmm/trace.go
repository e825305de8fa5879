package jmm

import (
	"go.uber.org/zap"

	"actorjvm/actors"
)

// TraceVersion numbers the layout of a trace's records.
const TraceVersion = 1

func (h *History) trace(r *record, found uint64, stale bool) {
	name, fields := r.Op.String(), []zap.Field{zap.Int("thread", r.Thread)}
	if r.Op != actors.Fence {
		fields = append(fields, zap.Uint32("object", uint32(r.Object)))
	}
	switch {
	case r.Offset == actors.MonitorOffset && r.Op == actors.Read:
		name = "lock"
	case r.Offset == actors.MonitorOffset:
		name = "unlock"
	case r.Op == actors.Fence:
		fields = append(fields, zap.Stringer("mode", r.Mode))
	case r.Op != actors.Freeze:
		fields = append(fields, zap.Int("offset", int(r.Offset)), zap.Stringer("mode", r.Mode))
		if r.Op != actors.Write {
			fields = append(fields, zap.Uint64("found", found), zap.Bool("stale", stale))
		}
		if r.Op != actors.Read {
			fields = append(fields, zap.Uint64("value", r.Value))
		}
	}
	h.Trace.Info(name, fields...)
}
