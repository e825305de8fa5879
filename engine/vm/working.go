package vm

import (
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// interpretThrough is interpret for a working memory, whose accesses are never quickened.
// It does those that need no resolving and throw nothing without going round the loop of runFrom.
func (t *Thread) interpretThrough(w *jmm.Working) {
	for {
		t.interpret()
		f := t.top
		in := f.instr()
		switch op := in.Base; {
		case op == rc.GetField || op == rc.GetStatic:
			at, mode, ready := locateResolved(in, f)
			if !ready {
				return
			}
			*f.reg(in.A) = w.Load(at, mode)
		case op == rc.PutField || op == rc.PutStatic:
			at, mode, ready := locateResolved(in, f)
			if !ready {
				return
			}
			w.Store(at, mode, *f.reg(in.C))
		case op == rc.ArrayLength && f.ref(in.B) != heap.Null:
			quicken(in, rc.ArrayLength, 0, 0) // a length is never stale
			continue
		case op > rc.ArrayLength && op <= rc.StoreRef:
			value, err := t.execute(f.body(), in, f)
			if err != nil {
				return
			}
			if op < rc.Store8 {
				*f.reg(in.A) = value
			}
		case op == rc.Loop:
			if in.Counts[0]%compiled.LoopBatch == 0 {
				const turnsForAnAccess = 4
				w.Idle(compiled.LoopBatch / turnsForAnAccess)
			}
			return
		default:
			return
		}
		f.setInstr(in.Next())
	}
}

func locateResolved(in *rc.Instr, f frame) (at jmm.Location, mode jmm.Mode, ready bool) {
	field := in.Field()
	if field == nil || field.IsStatic() && !field.Class.IsInitialized() {
		return at, mode, false
	}
	at, mode = locateField(field, f, in)
	return at, mode, at.Object != heap.Null
}
