package build

import (
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/engine/jit/ir"
)

// clock is nil if only the VM can read it.
func (b *builder) clock(id int64, unit time.Duration) *ir.Value {
	function := b.options.Clock()
	if function == 0 {
		return nil
	}
	now := b.add(ir.Clock, ir.Long, b.Int(id))
	now.Aux = int64(function)
	return b.arithmetic(ir.Div, now, b.Const(ir.Long, int64(unit)))
}

// nanosSince takes a second of the epoch.
func (b *builder) nanosSince(j *join, second *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	if b.options.Clock() != 0 && p.needs(ir.Below, second, b.Const(ir.Long, 1<<32)) {
		b.complete(j, b.minus(b.clock(unix.CLOCK_REALTIME, time.Nanosecond), b.times(second, b.Const(ir.Long, int64(time.Second)))))
	}
}
