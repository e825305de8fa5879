package heap

import (
	"time"

	"golang.org/x/sys/unix"
)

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
	// roots is a moving average of the nanoseconds that roots take, however small Eden is.
	roots float64
}

func newPredictor(target time.Duration) predictor {
	return predictor{budget: targetShare * float64(target), cost: 0.5}
}

// stopwatch times a pause, but counts no more than the processor time that the process has used. A pause that takes
// longer than that is kept waiting by the system, and a smaller Eden would only make more pauses like it.
type stopwatch struct {
	started time.Time
	used    time.Duration
}

func startStopwatch() stopwatch { return stopwatch{time.Now(), processTime()} }

func (s stopwatch) read() time.Duration { return min(time.Since(s.started), processTime()-s.used) }

func processTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &now) // every supported kernel has this clock
	return time.Duration(now.Nano())
}

// observe learns from an evacuation of so many bytes of Eden.
func (p *predictor) observe(took time.Duration, result *evacuated, eden int) {
	work := result.work
	took, p.roots = max(0, took-result.rootTime), (p.roots+float64(result.rootTime))/2
	if work >= leastTellingWork {
		// One slow pause must not count for too much.
		p.cost += (min(float64(took)/float64(work), 3*p.cost) - p.cost) / 4
	}
	p.survival = max(float64(work-result.oldWork)/float64(max(eden, 1)), p.survival*survivalDecay)
}

// work is what the next pause has time for. If roots alone miss the target, frequent pauses would not help.
func (p *predictor) work() float64 { return max(p.budget-p.roots, p.roots) / p.cost }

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
