package heap

// Whether helpers shorten a pause of a millisecond or two depends on the shape of the objects, and on whether the other
// cores are free: a helper that loses its core holds everyone up. So G1 tries both ways now and then, and keeps to the faster.

const (
	// Trials come after so many pauses, and ever more rarely each time that one fails.
	firstTrial, rarestTrial = 4, 256
	// Helpers must save this share of the time, since they make it less certain.
	helpersGain = 0.2
)

// helperPolicy learns whether an evacuation should call helpers from its start.
type helperPolicy struct {
	together bool
	// cost is a moving average of the nanoseconds that a byte of work takes the present way.
	cost float64
	// The next trial comes once since, the pauses since the last, is firstTrial more than delay.
	since, delay int
}

func (p *helperPolicy) trying() bool { return p.since >= firstTrial+p.delay }

func (p *helperPolicy) callsHelpers() bool { return p.together != p.trying() }

// observe learns from a pause that did as callsHelpers said.
func (p *helperPolicy) observe(cost float64) {
	if !p.trying() {
		p.since++
		p.cost += (cost - p.cost) / float64(min(p.since, firstTrial))
		return
	}
	alone, together := p.cost, cost
	if p.together {
		alone, together = together, alone
	}
	if better := together < alone*(1-helpersGain); better != p.together {
		*p = helperPolicy{together: better}
	} else {
		p.since, p.delay = 0, min(4*(p.delay+firstTrial), rarestTrial)
	}
}
