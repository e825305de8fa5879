package vm

import rc "actorjvm/engine/regcode"

// Steerings keeps the analyses of what steers each body. The zero value is ready.
type Steerings struct{ inLoops, whole map[*rc.Body]*rc.Steering }

func steeringOf(known *map[*rc.Body]*rc.Steering, b *rc.Body, inLoops bool) *rc.Steering {
	if *known == nil {
		*known = map[*rc.Body]*rc.Steering{}
	}
	if (*known)[b] == nil {
		(*known)[b] = b.Steering(inLoops)
	}
	return (*known)[b]
}

// Hash is like StackHash without some of the newest frames, and has only what blur makes of the registers that steer each frame in its loop.
func (s *Steerings) Hash(t *Thread, depth int, blur func(uint64) uint64) uint64 {
	return t.hashStack(depth, func(b *rc.Body, index int, r rc.Reg, value uint64) uint64 {
		if !steeringOf(&s.inLoops, b, true).Before(index).Has(r) {
			return 0
		}
		return blur(value)
	})
}

// IgnoresResult reports whether the frame at a depth is at a load or a call whose result steers nothing.
func (s *Steerings) IgnoresResult(t *Thread, depth int) (ignores bool) {
	t.walk(func(f frame, _ bool) bool {
		if depth--; depth < 0 {
			b, in := f.body(), f.instr()
			index := b.IndexOf(in)
			ignores = b.Notes[index].Result != 0 && !steeringOf(&s.whole, b, false).After(index).Has(in.A)
		}
		return depth >= 0
	}, nil)
	return ignores
}
