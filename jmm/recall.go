package jmm

import (
	"slices"

	"actorjvm/actors"
	"actorjvm/jmm/model"
)

// maxWritesToOne is how many writes to one variable the execution holds, before all of it is forgotten.
const maxWritesToOne = 32

// record is an action whose Thread numbers a working memory. If it reads, it sees the newest write.
type record struct {
	actors.Action
	newest uint64 // the variable's value in the heap, before the action
}

// recall is the actions that main memory remembers: older ones as an execution of the model, and newer ones as a list.
type recall struct {
	execution *model.Execution
	listed    []record

	senders []int // by thread of the execution
	access  actors.Access
	found   []model.Option
}

func (p *recall) init() {
	p.execution = model.NewExecution()
	p.access.Compute = func(uint64) (uint64, bool) { return p.access.Value, true }
}

func (p *recall) len() int { return len(p.execution.Events) + len(p.listed) }

func (p *recall) add(r *record) { p.listed = append(p.listed, *r) }

func (p *recall) forget() {
	if p.listed = p.listed[:0]; len(p.execution.Events) > 0 {
		p.resetExecution()
	}
}

func (p *recall) resetExecution() {
	p.execution.Reset()
	p.senders = p.senders[:0]
}

// options lists what a read may see, the newest write first. Its cost is in events. A call of take must follow.
func (p *recall) options(read *record) (_ []model.Option, cost int) {
	x := p.execution
	for i := range p.listed {
		r := &p.listed[i]
		if x.Perform(&p.access, p.admit(r)); r.Op == actors.Freeze || r.Op == actors.Fence {
			x.Publish(p.access.Thread)
		}
	}
	const scannedForAnEvent = 64
	cost, p.listed = 2+len(p.listed)+len(x.Events)/scannedForAnEvent, p.listed[:0]
	p.admit(read)
	p.found = x.Options(p.found[:0], &p.access)
	return p.found, cost
}

// take performs the read. A plain one constrains nothing that follows.
func (p *recall) take(o model.Option) {
	if p.access.Mode != Plain {
		p.execution.Perform(&p.access, o)
	}
}

// admit makes room for an action, and makes it the access. It gives the option of doing it after all writes so far.
func (p *recall) admit(r *record) (o model.Option) {
	x := p.execution
	if len(p.senders) == model.MaxThreads && !slices.Contains(p.senders, r.Thread) {
		p.resetExecution()
	}
	if r.Op.IsAccess() {
		x.Open(r.Variable, r.newest)
		// The heap differs from the history if the VM itself has written there since.
		if o = x.Fresh(r.Variable); o.Found != r.newest || o.Place > maxWritesToOne {
			p.resetExecution()
			x.Open(r.Variable, r.newest)
			o = x.Fresh(r.Variable)
		}
	}
	p.access.Action = r.Action
	if p.access.Thread = slices.Index(p.senders, r.Thread); p.access.Thread < 0 {
		p.access.Thread, p.senders = len(p.senders), append(p.senders, r.Thread)
	}
	return o
}
