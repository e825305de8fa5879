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
	blocked uint32
}

// Pending is what a thread that has not ended was about to do, or nil.
func (c *course) Pending(thread int) *actors.Access { return c.pending[thread] }

// IsBlockedForGood reports whether only another thread can let a pending one go on.
func (c *course) IsBlockedForGood(thread int) bool { return c.blocked&(1<<thread) != 0 }

func (c *course) leave(request *actors.Access, blocked bool) {
	if c.pending[request.Thread] = request; blocked {
		c.blocked |= 1 << request.Thread
	}
}
