package regcode

import (
	"slices"
	"sync"
)

// Workspaces lends translations the memory that they need only while they run. A short program translates
// thousands of methods before Go first collects, so memory that is not reused costs page faults.
// The zero value is ready.
type Workspaces struct{ idle sync.Pool }

type workspace struct {
	leaders  []bool
	blocks   []*block // outside subroutines, by bci
	pending  []*block
	patches  []patch
	catchers []handlerPatch
	stack    []operand

	// The rows that blocks and their stacks are carved from, and where a Body's Code and Notes grow.
	blockRows []block
	stackRows []operand
	code      []Instr
	notes     []Note
}

func (ws *Workspaces) borrow() *workspace {
	w, found := ws.idle.Get().(*workspace)
	if !found {
		return new(workspace)
	}
	w.pending, w.patches, w.catchers, w.stack = w.pending[:0], w.patches[:0], w.catchers[:0], w.stack[:0]
	w.blockRows, w.stackRows = w.blockRows[:0], w.stackRows[:0]
	return w
}

// newBlock stays valid when the rows grow, since it then keeps the old ones alive.
func (w *workspace) newBlock(bci int, call *subroutineCall, stack []operand) *block {
	w.stackRows = append(w.stackRows, stack...)
	w.blockRows = append(w.blockRows, block{bci: bci, call: call, stack: w.stackRows[len(w.stackRows)-len(stack):], start: -1})
	return &w.blockRows[len(w.blockRows)-1]
}

func zeroed[T any](rows []T, length int) []T {
	rows = slices.Grow(rows[:0], length)[:length]
	clear(rows)
	return rows
}
