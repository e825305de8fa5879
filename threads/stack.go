package threads

import (
	"errors"
	"sync"

	"actorjvm/heap/mem"
)

// Stack is a thread's own memory for interpreted and compiled frames. It grows down from Top.
type Stack struct{ Bottom, Top mem.Addr }

const (
	// Reserve is the room below a stack's limit. It takes the frame that crosses the limit,
	// and the interpreted frames that a compiled one may turn into.
	Reserve = 60 << 10
	// argumentArea holds the arguments that do not fit in registers, at the very bottom.
	argumentArea = 4 << 10

	// MinStack and MaxStack bound a stack's size, in bytes.
	MinStack = 64 << 10
	MaxStack = 1 << 30

	// Stacks are carved from large mappings, since Linux allows a process only about 65,000.
	stackChunk = 32 << 20
	// warmStacks is how many free stacks of one size keep their pages.
	warmStacks = 128
)

// Limit is the address that no frame may start below.
func (s Stack) Limit() mem.Addr { return s.Bottom + argumentArea + Reserve }

// Stacks hands out stacks. The zero value is ready, and any goroutine may use it.
type Stacks struct {
	mu       sync.Mutex
	mappings []mem.Mapping
	rest     Stack // of the newest mapping
	free     map[mem.Addr][]Stack
}

// Get finds a stack with room for size bytes of frames.
func (p *Stacks) Get(size int) (Stack, error) {
	total := mem.Addr(mem.RoundUp(min(max(size, MinStack), MaxStack)+argumentArea+Reserve, mem.PageSize))
	p.mu.Lock()
	defer p.mu.Unlock()
	if free := p.free[total]; len(free) > 0 {
		p.free[total] = free[:len(free)-1]
		return free[len(free)-1], nil
	}
	if p.rest.Top-p.rest.Bottom < total {
		m, err := mem.Reserve(max(int(total), stackChunk))
		if err != nil {
			return Stack{}, err
		}
		p.mappings = append(p.mappings, m)
		p.rest = Stack{m.Start, m.Start.Plus(m.Size)}
		mem.AvoidHugePages(p.rest.Bottom, p.rest.Top)
	}
	p.rest.Top -= total
	return Stack{p.rest.Top, p.rest.Top + total}, nil
}

// Put takes a stack back.
func (p *Stacks) Put(s Stack) {
	total := s.Top - s.Bottom
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mappings == nil {
		return // the VM has closed, and the range may be somebody else's
	}
	if len(p.free[total]) >= warmStacks || total > stackChunk/8 {
		mem.Discard(s.Bottom, s.Top)
	}
	if p.free == nil {
		p.free = map[mem.Addr][]Stack{}
	}
	p.free[total] = append(p.free[total], s)
}

// Close unmaps every stack.
func (p *Stacks) Close() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, m := range p.mappings {
		err = errors.Join(err, m.Release())
	}
	p.mappings, p.free, p.rest = nil, nil, Stack{}
	return err
}
