package check

import (
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

// formerNames are the player's fields as the reports still spell them.
type formerNames struct {
	java    *vm.Thread
	number  int
	object  heap.Ref
	daemon  bool
	task    func(*vm.Thread) error
	waitsIn heap.Ref
	nesting int
}

func (t *thread) holds(object heap.Ref) bool { return t.Holds(object) }

func (c *Checker) syncFormerNames() {
	c.cast, c.current = len(c.world.Cast()), nil
	for _, t := range c.threads[:c.cast] {
		t.java, t.number, t.object, t.daemon, t.task, t.waitsIn = t.Java, t.Number, t.Object, t.Daemon, t.Task, t.WaitsIn
	}
	if p := c.world.Current; p != nil {
		c.current = c.threads[p.Number]
	}
}
