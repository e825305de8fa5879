package heap

import "time"

const (
	// The predictor plans to use a third of the pause target. As the share of time that pauses take rises to
	// heavyLoad it plans for more, since a small Eden promotes what a larger one would not even copy.
	// The rest is for guesses that are low, and for delays that no history foretells.
	lightShare, heavyShare = 1.0 / 3, 0.5
	heavyLoad              = 0.08
	// A burst of survivors is remembered for some dozens of pauses, since programs repeat themselves.
	survivalDecay = 0.97
	// One that has made a pause miss the target is remembered for some thousands.
	surpriseDecay = 0.9995
	// A pause that does less work than this says more about fixed costs than about speed.
	leastTellingWork   = 256 << 10
	leastTellingStacks = 100
	// A pause for the sake of stacks comes only if the program has run for so many times as long as they will take.
	stackOverhead = 4
)

// predictor guesses how long an evacuation takes from its work: the bytes that it copies and the cards that it scans.
type predictor struct {
	target float64 // nanoseconds
	// load is a moving average of the share of time that evacuations take.
	load float64
	// cost is the nanoseconds that a byte of work takes.
	cost trend
	// survival is the recent peak of the work that a byte of Eden causes.
	survival float64
	// surprise is the same for the pauses that had twice the work that they had time for.
	surprise float64
	// roots is the nanoseconds that roots take, however small Eden is.
	roots trend
	// stack is the nanoseconds of that for each thread that has allocated.
	stack   trend
	helpers helperPolicy
}

// trend is a moving average that believes a rise only when it is seen twice running. One slow pause has usually
// been kept waiting by the system, and a smaller Eden would only make more pauses like it.
type trend struct{ mean, last float64 }

func (t *trend) add(sample float64) {
	t.mean += (min(sample, max(t.last, t.mean*1.25)) - t.mean) / 3
	t.last = sample
}

func newPredictor(target time.Duration) predictor {
	return predictor{target: float64(target), cost: trend{mean: 0.4}, stack: trend{mean: 4000}}
}

// budget is how many nanoseconds the next pause may plan for.
func (p *predictor) budget() float64 {
	// If all of Eden survives, a larger one saves nothing.
	gain := min(p.load/heavyLoad, max(0, 3*(1-p.survival)), 1)
	return p.target * (lightShare + (heavyShare-lightShare)*gain)
}

// observe learns from an evacuation of so many bytes of Eden, which has ended a period after the last.
func (p *predictor) observe(took, period time.Duration, result *evacuated, eden int) {
	work, planned := result.work, p.work()
	p.load += (float64(took)/float64(max(period, took, 1)) - p.load) / 8
	p.roots.add(float64(result.rootTime))
	if result.stacks >= leastTellingStacks {
		p.stack.add(float64(result.rootTime) / float64(result.stacks))
	}
	if work >= leastTellingWork {
		cost := float64(max(0, took-result.rootTime)) / float64(work)
		p.cost.add(cost)
		p.helpers.observe(cost)
	}
	youngWork := float64(work - result.oldWork)
	survival := youngWork / float64(max(eden, 1))
	p.survival, p.surprise = max(survival, p.survival*survivalDecay), p.surprise*surpriseDecay
	if youngWork > 2*planned {
		p.surprise = max(p.surprise, survival)
	}
}

// work is what the next pause has time for. If roots alone miss the target, frequent pauses would not help.
func (p *predictor) work() float64 { return max(p.budget()-p.roots.mean, p.roots.mean) / p.cost.mean }

// oldWork is what a mixed collection may spend on regions of Old.
func (p *predictor) oldWork() int { return int(min(p.work()/2, maxYoung)) }

// young is the largest young generation that the next pause can collect in time.
func (p *predictor) young(mixed bool) int {
	work := p.work()
	if mixed {
		work /= 2
	}
	return int(min(work/max(p.survival, p.surprise, 1e-6), maxYoung))
}

// NoteStack tells G1 that a running thread allocates for the first time since its stack was scanned.
// A pause comes early if the stacks to scan would otherwise grow too many for the target.
func (h *Heap) NoteStack() {
	p, stacks := &h.sizing.predictor, h.stacks.Add(1)
	scanning := float64(stacks) * p.stack.mean
	if h.plan.regional && stacks >= leastTellingStacks && scanning > p.budget()/2 && float64(time.Since(h.sizing.lastEnd)) > stackOverhead*scanning {
		h.pauseWanted.Store(true)
	}
}
