package sample

import (
	"math/rand/v2"
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// staleness chooses the reads that miss a write. It has its own random numbers,
// so that an execution keeps its schedule for as long as it can when they are turned off.
type staleness struct {
	*rand.Rand
	source rand.PCG
	left   int
	onset  int
	chance float64
	// stubborn makes each plain read as stale as it can be, for ever, as when a compiler hoists it out of a loop.
	stubborn bool
	// floor is the last full fence.
	floor   model.ID
	options []model.Option
}

func (s *staleness) reset(p Parameters) {
	const mostStale, oneStubbornIn = 4, 8
	s.source.Seed(p.Seed, 2)
	s.left, s.chance, s.stubborn, s.floor = s.IntN(mostStale+1), 1/float64(int(2)<<s.IntN(3)), s.IntN(oneStubbornIn) == 0, 0
	if s.onset = p.onset(s.Rand); p.Sequential {
		s.left, s.stubborn = 0, false
	}
}

func (s *staleness) choose(x *model.Execution, a *actors.Access, outOfSeason bool) (o model.Option, stale bool) {
	insists := s.stubborn && a.Mode == actors.Plain
	if a.Op != actors.Read || a.Mode == actors.Volatile || a.Traits&actors.Fresh != 0 || !insists && (s.left == 0 || outOfSeason) {
		return o, false
	}
	writes := x.Writes(a.Variable)
	if len(writes) == 0 || !insists && s.Float64() >= s.chance {
		return o, false
	}
	newest := x.Fresh(a.Variable).Found
	s.options = slices.DeleteFunc(x.Options(s.options[:0], a), func(o model.Option) bool {
		return o.Found == newest || writes[o.Place-1] < s.floor
	})
	switch {
	case len(s.options) == 0:
		return o, false
	case insists:
		return s.options[len(s.options)-1], true
	}
	s.left--
	return s.options[s.IntN(len(s.options))], true
}
