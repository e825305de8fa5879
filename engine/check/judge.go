package check

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/jmm/sample"
)

// What a stale read and an early wake-up add to a finding's cost. A preemption adds one.
const staleCost, oddityCost = 1000, 100

// judge describes what went wrong in an execution that is over and not yet undone, if anything did.
func (c *Checker) judge() *Finding {
	f := c.found
	switch ending := c.course.Ending; {
	case f != nil || c.exited:
	case ending == sample.Stuck:
		f = c.standstill(Deadlock, c.started())
	case ending == sample.Hung, ending == sample.TooLong:
		f = c.standstill(Deadlock, slices.DeleteFunc(slices.Clone(c.started()), func(t *thread) bool { return !t.isBehindCycle() }))
		if f == nil && (ending == sample.Hung || c.waitsInVain()) {
			f = c.standstill(Hang, c.started())
		}
	}
	if f != nil {
		result := &c.course.Result
		f.Weak, f.Output, f.Story, f.digest = len(result.Stale) > 0, c.Output.String(), c.story(f), c.digest(f)
		f.cost = min(len(result.Stale), 3)*staleCost + result.Oddities*oddityCost + min(result.Preemptions, oddityCost-1)
		c.world.ForgetNames()
	}
	return f
}

// digest sums up an execution in terms that do not depend on where objects lie.
func (c *Checker) digest(f *Finding) uint32 {
	hash := uint64(f.Kind[0])
	for i := range c.course.Execution.Events {
		e := &c.course.Execution.Events[i]
		hash = vm.Mix(hash, uint64(e.Thread)<<40|uint64(e.Op)<<32|uint64(uint32(e.Site)))
	}
	return uint32(hash)
}
