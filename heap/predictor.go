package heap

import "time"

const (
	// The predictor plans to use this much of the pause target, since its guesses are often a little low.
	targetShare = 0.7
	// A burst of survivors is remembered for some dozens of pauses, since programs repeat themselves.
	survivalDecay = 0.97
	// A pause that does less work than this says more about fixed costs than about speed.
	leastTellingWork = 256 << 10
)

// predictor guesses how long an evacuation takes from its work: the bytes that it copies and the cards that it scans.
type predictor struct {
	budget float64 // nanoseconds
	// cost is a moving average of the nanoseconds that a byte of work takes.
	cost float64
	// survival is the recent peak of the work that a byte of Eden causes.
	survival float64
}

func newPredictor(target time.Duration) predictor {
	return predictor{budget: targetShare * float64(target), cost: 0.5}
}

// observe learns from a pause that did so much work, youngWork of it because of so many bytes of Eden.
func (p *predictor) observe(took time.Duration, work, youngWork, eden int) {
	if work >= leastTellingWork {
		// One pause in which the system took a core away must not count for too much.
		p.cost += (min(float64(took)/float64(work), 3*p.cost) - p.cost) / 4
	}
	p.survival = max(float64(youngWork)/float64(max(eden, 1)), p.survival*survivalDecay)
}

func (p *predictor) work() float64 { return p.budget / p.cost }

// oldWork is what a mixed collection may spend on regions of Old.
func (p *predictor) oldWork() int { return int(min(p.work()/2, maxYoung)) }

// young is the largest young generation that the next pause can collect in time.
func (p *predictor) young(mixed bool) int {
	work := p.work()
	if mixed {
		work /= 2
	}
	return int(min(work/max(p.survival, 1e-6), maxYoung))
}
