package vm

import (
	"errors"

	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/jmm"
)

// run drives the thread until the newest call from Go has ended. Java calls never recurse in Go.
// At each turn the thread either enters generated code at a stub, throws, or interprets its top frame.
func (t *Thread) run() (uint64, error) { return t.runFrom(t.begin()) }

func (t *Thread) runFrom(stub mem.Addr) (uint64, error) {
	vm := t.VM
	var err error
	for {
		if stub != 0 {
			stub, err = t.runCode(stub)
			continue
		}
		if err != nil {
			t.raise(err)
			err = nil
			if !t.unwind() {
				if t.top.body() == vm.fromGo {
					t.pop()
					return 0, ErrThrown
				}
				stub = t.leaveToCode(vm.tiers.stubs.Throw, uint64(t.TakePending()))
				continue
			}
		}
		if working, modelled := t.Memory.(*jmm.Working); modelled {
			t.interpretThrough(working)
		} else {
			t.interpret()
		}
		f := t.top
		switch in := f.instr(); {
		case in.Base == rc.Native:
			if err = t.callNative(f); errors.Is(err, errNeedsOSThread) {
				return t.runOnOSThread()
			}
		case in.Base == rc.Leave:
			if f.body() == vm.fromGo {
				t.pop()
				return *f.reg(0), nil
			}
			stub = t.leaveToCode(vm.tiers.stubs.Return, *f.reg(0))
		case in.Base.IsInvoke():
			if err = t.invoke(f); err == nil {
				stub = t.begin()
			}
		case in.Base == rc.Loop:
			stub = t.loop(f)
		default:
			var result uint64
			mark := t.Mark()
			if result, err = t.execute(f.body(), in, f); err == nil {
				f.complete(result)
			}
			t.Release(mark)
		}
	}
}

// leaveToCode pops the boundary frame that stands for a compiled caller.
func (t *Thread) leaveToCode(stub mem.Addr, value uint64) mem.Addr {
	t.pop()
	t.Transfer.SP, t.Transfer.Value = mem.Addr(t.top), value
	return stub
}

// unwind pops frames until one catches the pending exception, or until a boundary frame.
func (t *Thread) unwind() (caught bool) {
	// A handler may be the only way round a loop.
	t.Poll()
	for ; t.top.body().Method != nil; t.pop() {
		f, b := t.top, t.top.body()
		index := b.IndexOf(f.instr())
		b.Notes[index].Mark(rc.SeenThrow)
		for _, h := range b.HandlersAt(index) {
			if t.catches(b, h) {
				*f.reg(b.Caught) = uint64(t.TakePending())
				f.setInstr(&b.Code[h.Target])
				return true
			}
		}
	}
	return false
}

// catches reports whether a handler takes the pending exception. If its type
// cannot be resolved, that error takes the exception's place.
func (t *Thread) catches(b *rc.Body, h rc.Handler) bool {
	if h.CatchType == 0 {
		return true
	}
	class, err := b.Method.Class.ResolveClass(nil, h.CatchType)
	if err != nil {
		mark := t.Mark()
		exception := t.Keep(t.pending)
		if class, err = b.Method.Class.ResolveClass(t, h.CatchType); err == nil {
			t.pending = exception.Get()
		}
		t.Release(mark)
	}
	if err != nil {
		t.raise(err)
		return false
	}
	return t.ClassOf(t.pending).IsSubclassOf(class)
}

// invoke does any call in full, up to pushing the callee's frame.
func (t *Thread) invoke(f frame) error {
	b, in := f.body(), f.instr()
	link := in.Site.Link.Load()
	if link == nil {
		var err error
		if link, err = t.link(b, in); err != nil {
			return err
		}
	}
	if link.Failure != nil {
		return link.Failure
	}
	if in.Current() == rc.Slow {
		if link.Op == rc.CallStatic {
			if err := link.Target.Method.Class.Initialize(t); err != nil {
				return err
			}
		}
		t.VM.quickenCall(in, link)
	}
	callee, err := t.selectCallee(f, in, link)
	if err != nil {
		return err
	}
	next, err := t.pushCallee(callee)
	if err != nil {
		return err
	}
	for i, arg := range in.Site.Args[:link.Count] {
		*next.reg(rc.Reg(i)) = *f.reg(arg)
	}
	if link.Op == rc.CallAppendix {
		*next.reg(rc.Reg(link.Count)) = uint64(t.base.Deref(link.Appendix))
	}
	return nil
}

func (t *Thread) selectCallee(f frame, in *rc.Instr, link *rc.Link) (*rc.Body, error) {
	known := &t.VM.Known
	if link.HasReceiver() && f.ref(in.B) == heap.Null {
		return nil, fault{sort: nullFault}
	}
	switch link.Op {
	case rc.CallVirtual:
		class := t.ClassOf(f.ref(in.B))
		if link.Interface != nil && !Belongs(class, link.Interface) {
			return nil, class.NotImplementing(link.Interface)
		}
		callee, err := t.dispatch(class, link.Target.Method)
		if err != nil {
			return nil, err
		}
		t.VM.noteReceiver(in.Site, class.ID, &callee.Body)
		return &callee.Body, nil
	case rc.CallBasic:
		return t.VM.memberTarget(known.entryOf(t.base, f.ref(in.B))), nil
	case rc.CallLinked, rc.CallLinkedBound:
		return t.VM.memberTarget(f.ref(in.Site.Args[link.Count])), nil
	case rc.CallLinkedVirtual:
		resolved := t.VM.memberTarget(f.ref(in.Site.Args[link.Count]))
		callee, err := t.dispatch(t.ClassOf(f.ref(in.B)), resolved.Method)
		if err != nil {
			return nil, err
		}
		return &callee.Body, nil
	}
	return link.Target, nil
}
