package build

import (
	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// check is a test that makes the instruction throw when it fails. exception is a class of java.lang,
// and details are the ints, two at most, that its message depends on.
func (b *builder) check(exception string, cond ir.Cond, x, y *ir.Value, details ...*ir.Value) {
	class := b.Area.Boot.Loaded("java/lang/" + exception)
	if class == nil || !b.scope.has(rc.SeenThrow) {
		b.guard(cond, x, y, rc.SeenThrow)
		return
	}
	failed := b.fork(cond, x, y, 0.95)
	passed := b.here()
	if b.goTo(failed) {
		b.throw(b.fault(class, details))
	}
	if !b.goTo(passed) {
		b.block = b.NewBlock(0)
	}
}

// fault knows the exception's class, so its handler is found now. If that ignores it, it is never made.
func (b *builder) fault(class *classloader.Class, details []*ir.Value) *ir.Value {
	two := append(details, b.Int(0), b.Int(0))[:2]
	exception := b.exiting(ir.Fault, ir.Ref, append(two, b.operands()...)...)
	exception.Subject, exception.Facts = class, ir.Facts{Class: class, Exact: true, NonNull: true}
	return exception
}

func (b *builder) checkNotNull(object *ir.Value) {
	b.check("NullPointerException", ir.Ne, object, b.null())
}

// hasHandlers reports whether the current instruction lies in any handler's range, in any inlined frame.
func (b *builder) hasHandlers() bool {
	for s := b.scope; s != nil; s = s.caller {
		if len(s.body.HandlersAt(s.index)) > 0 {
			return true
		}
	}
	return false
}

// catchType is nil for a handler that catches everything.
func (s *scope) catchType(h rc.Handler) (_ *classloader.Class, resolved bool) {
	if h.CatchType == 0 {
		return nil, true
	}
	class, err := s.body.Method.Class.ResolveClass(nil, h.CatchType)
	return class, err == nil
}

// throw ends the current path by passing an exception to the handlers of each inlined frame in turn.
func (b *builder) throw(exception *ir.Value) {
	for s := b.scope; s != nil; s = s.caller {
		for _, h := range s.body.HandlersAt(s.index) {
			class, resolved := s.catchType(h)
			if !resolved {
				trap := b.add(ir.Trap, ir.Void, exception)
				trap.Blame, trap.Exit, b.block = rc.SeenThrow, &ir.Exit{State: b.scope.stateOver()}, nil
				return
			}
			var uncaught point
			if class != nil {
				uncaught = b.forkOnType(exception, class, 0.5)
			}
			if b.block != nil {
				b.detour(s, func() {
					s.regs[s.body.Caught] = exception
					b.jump(h.Target)
				})
			}
			if !b.goTo(uncaught) {
				return
			}
		}
	}
	b.end(ir.Throw, exception)
}
