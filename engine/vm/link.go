package vm

import (
	"actorjvm/classloader"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

// link resolves a call site. If threads race, they all use the first result.
func (t *Thread) link(b *rc.Body, in *rc.Instr) (link *rc.Link, err error) {
	mark := t.Mark()
	switch link = t.VM.restoredLink(b, in); {
	case link != nil:
	case in.Base == rc.InvokeDynamic:
		link, err = t.linkDynamic(b, in)
	default:
		link, err = t.VM.ResolveCall(t, b, in)
	}
	t.Release(mark)
	if err != nil {
		return nil, err
	}
	in.Site.Link.CompareAndSwap(nil, link)
	return in.Site.Link.Load(), nil
}

// ResolveCall resolves any call but invokedynamic. With a nil t it loads nothing and runs no Java code.
func (vm *VM) ResolveCall(t *Thread, b *rc.Body, in *rc.Instr) (*rc.Link, error) {
	user, index := b.Method.Class, b.Note(in).Index
	named, m, err := user.ResolveMethod(t.orNone(), index)
	if err != nil {
		return nil, err
	}
	if err := m.CheckStatic(in.Base == rc.InvokeStatic); err != nil {
		return nil, err
	}
	link := &rc.Link{Op: rc.CallVirtual, Count: len(in.Site.Args)}
	switch {
	case m.IsPolymorphic():
		return link, vm.linkPolymorphic(t, link, user, m, index)
	case in.Base == rc.InvokeStatic:
		link.Op = rc.CallStatic
	case in.Base == rc.InvokeSpecial:
		if m, err = user.SelectSpecial(named, m); err != nil {
			return nil, err
		}
		if link.Op = rc.CallBound; m.Class == vm.Area.Object && m.Name == "<init>" {
			link.Op = rc.InitObject
		}
	case named.IsInterface() && named != m.Class && !user.Loader.IsBoot():
		link.Interface = named
	case m.IsBound() && !m.Class.IsInterface() || named.IsArray():
		link.Op = rc.CallBound
	}
	link.Target = &vm.Routine(m).Body
	return link, nil
}

// orNone keeps a nil thread nil as an interface.
func (t *Thread) orNone() classloader.Thread {
	if t == nil {
		return nil
	}
	return t
}

// quickenCall lets the interpreter's loop make a call. Racing threads write the same values.
//
//go:norace
func (vm *VM) quickenCall(in *rc.Instr, link *rc.Link) {
	switch link.Op {
	case rc.CallStatic:
		if !link.Target.Method.Class.IsInitialized() {
			return
		}
	case rc.CallVirtual:
		question := classloader.CallQuestion(link.Target.Method.ID)
		if link.Interface != nil {
			question = 0 // which has no answer, so a receiver that the site has not cached takes the slow path
		}
		in.Y = int32(question)
	case rc.CallLinked, rc.CallLinkedBound:
		in.Y = int32(in.Site.Args[link.Count])
	}
	in.X, in.Site.Target, in.Site.Appendix = int32(link.Count), link.Target, link.Appendix
	in.Quicken(link.Op)
}

// Select is the routine that a virtual or interface call runs on an instance of class.
// It is no safepoint, and any goroutine may call it.
func (vm *VM) Select(class *classloader.Class, resolved *classloader.Method) (*Routine, error) {
	if id, known := class.Record().Recall(classloader.CallQuestion(resolved.ID)); known {
		return routineAt(vm.Heap.Base, classloader.MethodID(id)), nil
	}
	selected, err := class.Select(resolved)
	if err != nil {
		return nil, err
	}
	r := vm.Routine(selected)
	class.LearnCall(resolved, selected)
	return r, nil
}

// dispatch is Select for the call that the thread's newest frame is making.
func (t *Thread) dispatch(class *classloader.Class, resolved *classloader.Method) (*Routine, error) {
	r, err := t.VM.Select(class, resolved)
	if err == nil || t.callsInterface() {
		return r, err
	}
	// The class's table serves both kinds of call, so it cannot keep this answer.
	selected, err := class.SelectVirtual(resolved)
	if err != nil {
		return nil, err
	}
	return t.VM.Routine(selected), nil
}

func (t *Thread) callsInterface() bool {
	for f := range t.Frames() {
		_, name, _ := f.Method.Class.File.Pool.MemberRef(f.Notes[f.Index].Index)
		base := f.Body.Code[f.Index].Base
		return base == rc.InvokeInterface || base == rc.InvokeStatic && name == "linkToInterface"
	}
	return false
}

// Belongs reports whether class is a subtype of other, and lets quick code know from now on.
// It is no safepoint.
func Belongs(class, other *classloader.Class) bool {
	if answer, known := class.Record().Recall(classloader.TypeQuestion(other.ID)); known {
		return answer != 0
	}
	belongs := class.IsSubtypeOf(other)
	class.LearnType(other, belongs)
	return belongs
}

// noteReceiver fills a call's inline cache.
//
//go:norace
func (vm *VM) noteReceiver(site *rc.Site, class heap.ClassID, callee *rc.Body) {
	for i := range site.Receivers {
		cached := &site.Receivers[i]
		if cached.Class == 0 {
			vm.routines.Lock()
			cached.Fill(class, callee)
			vm.routines.Unlock()
		}
		if cached.Class == class {
			cached.Count++
			return
		}
	}
	site.Others++
}
