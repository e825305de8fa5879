package check

import (
	"actorjvm/actors"
	"actorjvm/jmm/model"
	"actorjvm/jmm/sample"
)

// course is how an execution has gone, whether it was drawn or explored.
type course struct {
	Execution *model.Execution
	sample.Result
	// pending is what the threads that have not ended were about to do, and blocked the set of those that only another can free.
	pending [model.MaxThreads]*actors.Access
	blocked model.Threads
}

// Pending is what a thread that has not ended was about to do, or nil.
func (c *course) Pending(thread int) *actors.Access { return c.pending[thread] }

// IsBlockedForGood reports whether only another thread can let a pending one go on.
func (c *course) IsBlockedForGood(thread int) bool { return c.blocked.Has(thread) }

func (c *course) leave(request *actors.Access, blocked bool) {
	if c.pending[request.Thread] = request; blocked {
		c.blocked = c.blocked.With(request.Thread)
	}
}
