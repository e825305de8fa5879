package heap

import "time"

const (
	// The predictor plans to use this much of the pause target, since its guesses are often a little low.
	targetShare = 0.7
	// It leaves this much more for delays that no history foretells, such as a worker that loses its core,
	// but always plans to use a third of the target.
	unforeseen = 2 * time.Millisecond
	// A burst of survivors is remembered for some dozens of pauses, since programs repeat themselves.
	survivalDecay = 0.97
	// A pause that does less work than this says more about fixed costs than about speed.
	leastTellingWork = 256 << 10
)

// predictor guesses how long an evacuation takes from its work: the bytes that it copies and the cards that it scans.
type predictor struct {
	budget float64 // nanoseconds
	// cost is the nanoseconds that a byte of work takes.
	cost trend
	// survival is the recent peak of the work that a byte of Eden causes.
	survival float64
	// roots is the nanoseconds that roots take, however small Eden is.
	roots trend
}

// trend is a moving average that believes a rise only when it is seen twice running. One slow pause has usually
// been kept waiting by the system, and a smaller Eden would only make more pauses like it.
type trend struct{ mean, last float64 }

func (t *trend) add(sample float64) {
	t.mean += (min(sample, max(t.last, t.mean*1.25)) - t.mean) / 3
	t.last = sample
}

func newPredictor(target time.Duration) predictor {
	return predictor{budget: max(targetShare*float64(target)-float64(unforeseen), float64(target)/3), cost: trend{mean: 0.4}}
}

// observe learns from an evacuation of so many bytes of Eden.
func (p *predictor) observe(took time.Duration, result *evacuated, eden int) {
	work := result.work
	p.roots.add(float64(result.rootTime))
	if work >= leastTellingWork {
		p.cost.add(float64(max(0, took-result.rootTime)) / float64(work))
	}
	p.survival = max(float64(work-result.oldWork)/float64(max(eden, 1)), p.survival*survivalDecay)
}

// work is what the next pause has time for. If roots alone miss the target, frequent pauses would not help.
func (p *predictor) work() float64 { return max(p.budget-p.roots.mean, p.roots.mean) / p.cost.mean }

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
