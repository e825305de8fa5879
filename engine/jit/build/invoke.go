package build

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

func (b *builder) invoke(in *rc.Instr) {
	s := b.scope
	link := in.Site.Link.Load()
	if link == nil && in.Base != rc.InvokeDynamic {
		if resolved, err := b.vm.ResolveCall(nil, s.body, in); err == nil {
			link = resolved
		}
	}
	if link == nil || link.Failure != nil {
		b.unresolved()
		return
	}
	args := make([]*ir.Value, len(in.Site.Args), len(in.Site.Args)+1)
	for i, r := range in.Site.Args {
		args[i] = s.regs[r]
	}
	if link.HasReceiver() {
		b.checkNotNull(args[0])
	}
	j := b.newJoin()
	switch link.Op {
	case rc.InitObject:
		b.initObject(j, link.Target, args[0])
	case rc.CallStatic:
		b.requireInitialized(link.Target.Method.Class)
		b.bound(j, link.Target, args)
	case rc.CallBound:
		b.bound(j, link.Target, args)
	case rc.CallAppendix:
		b.bound(j, link.Target, append(args, b.rooted(link.Appendix)))
	case rc.CallVirtual:
		b.virtual(j, link.Target, args, in.Site, link.Interface)
	case rc.CallBasic:
		known := &b.vm.Known
		b.linked(j, b.follow(b.follow(args[0], known.HandleForm), known.FormEntry), args, false)
	default:
		b.linked(j, args[link.Count], args[:link.Count], link.Op == rc.CallLinkedVirtual)
	}
	b.finish(j)
}

func (b *builder) initObject(j *join, constructor *rc.Body, object *ir.Value) {
	finalizable := b.arithmetic(ir.And, b.record(b.classOf(object), ir.RecordTag), b.Int(int64(classloader.TagFinalizable)))
	if !b.scope.has(rc.SeenOtherType) && !finalizable.IsConst() {
		b.guard(ir.Eq, finalizable, b.Int(0), rc.SeenOtherType)
		b.complete(j, nil)
		return
	}
	registers := b.fork(ir.Eq, finalizable, b.Int(0), likely)
	if b.complete(j, nil); b.goTo(registers) {
		b.call(j, constructor, ir.Direct, []*ir.Value{object})
	}
}

// follow reads a reference field of java.lang.invoke that the VM knows. A constant handle may get a new
// form later, but that does the same as the old one.
func (b *builder) follow(object *ir.Value, at heap.Offset) *ir.Value {
	if isObject(object) {
		if v := b.peek(object, at, 'L'); isObject(v) {
			return v
		}
	}
	return b.memory(ir.Load, ir.Access{Kind: 'L'}, int64(at), object, b.Int(0))
}

// linked calls the method of a MemberName.
func (b *builder) linked(j *join, member *ir.Value, args []*ir.Value, virtual bool) {
	at := b.vm.Known.MemberTarget
	if !isObject(member) {
		dispatch := ir.ByID
		if virtual {
			dispatch = ir.ByReceiverAndID
		}
		b.call(j, nil, dispatch, append(args[:len(args):len(args)], b.memory(ir.Load, ir.Access{Kind: 'I'}, int64(at), member, b.Int(0))))
		return
	}
	target := &b.vm.Routine(b.Area.Method(classloader.MethodID(b.peek(member, at, 'I').Aux))).Body
	if virtual {
		b.virtual(j, target, args, nil, nil)
	} else {
		b.bound(j, target, args)
	}
}

// virtual makes a call that depends on its receiver: by what is known of that,
// by the classes loaded so far, by the site's profile, or else by the receiver's table.
// The receiver must implement named, if that is given; those in the profile do.
func (b *builder) virtual(j *join, resolved *rc.Body, args []*ir.Value, site *rc.Site, named *classloader.Class) {
	m, known := resolved.Method, b.factsOf(args[0])
	checkInterface := func() {
		if named != nil {
			cond, x, y := b.typeTest(args[0], named)
			b.guard(cond, x, y, rc.SeenThrow)
			named = nil
		}
	}
	if m.IsBound() && !m.Class.IsInterface() {
		checkInterface()
		b.bound(j, resolved, args)
		return
	}
	if known.Exact {
		if target, err := b.vm.Select(known.Class, m); err == nil {
			checkInterface()
			b.bound(j, &target.Body, args)
			return
		}
	}
	class := m.Class
	if known.Class != nil && known.Class.IsSubtypeOf(class) {
		class = known.Class
	}
	if target := class.UniqueTarget(m); target != nil {
		b.Assumptions = append(b.Assumptions, classloader.Assumption{Class: class, Resolved: m, Target: target})
		checkInterface()
		b.bound(j, &b.vm.Routine(target).Body, args)
		return
	}
	switch {
	case site == nil:
	case b.profiles:
		checkInterface()
		b.noteReceiver(site, args[0])
	case !b.quick:
		b.byProfile(j, args, site)
	}
	if b.block != nil {
		checkInterface()
		b.call(j, resolved, ir.ByReceiver, args)
	}
}

// minShare is the part of a site's calls that a class must have to get a test of its own, if others come too.
const minShare = 0.3

// byProfile calls the methods of the receivers that the site has seen. It goes on for any other.
func (b *builder) byProfile(j *join, args []*ir.Value, site *rc.Site) {
	receivers, others := site.Profile()
	remaining := float64(others)
	for _, r := range receivers {
		remaining += float64(r.Count) + 1
	}
	complete, total := others == 0 && !b.scope.has(rc.SeenOtherType), remaining
	for i, r := range receivers {
		count, id := float64(r.Count)+1, b.Int(int64(r.Class))
		var other point
		switch {
		case b.block == nil:
			return
		case complete && i == len(receivers)-1:
			b.guard(ir.Eq, b.classOf(args[0]), id, rc.SeenOtherType)
		case complete || count >= minShare*total:
			other = b.fork(ir.Eq, b.classOf(args[0]), id, min(count/remaining, likely))
		default:
			continue
		}
		if remaining -= count; b.block != nil {
			b.bound(j, r.Target, args)
		}
		b.goTo(other)
	}
}

// bound makes a call whose target is known.
func (b *builder) bound(j *join, target *rc.Body, args []*ir.Value) {
	if b.intrinsic(j, target, args); b.block == nil {
		return
	}
	if b.inline(j, target, args); b.block != nil {
		b.call(j, target, ir.Direct, args)
	}
}

// call makes a real call.
func (b *builder) call(j *join, target *rc.Body, dispatch ir.Dispatch, args []*ir.Value) {
	s := b.scope
	v := b.add(ir.Call, ir.TypeOf(s.body.Notes[s.index].Result), args...)
	v.Dispatch, v.Exit = dispatch, &ir.Exit{State: s.stateOver()}
	if target != nil {
		m := target.Method
		v.Aux = int64(m.ID)
		if v.Type == ir.Ref {
			v.Facts = declared(m.Class, m.Descriptor[strings.LastIndexByte(m.Descriptor, ')')+1:])
		}
	}
	switch {
	case !b.hasHandlers():
	case !s.has(rc.SeenThrow):
		v.Landing, v.Blame = ir.Deoptimizes, rc.SeenThrow
	default:
		v.Landing = ir.Lands
		from := b.here()
		b.add(ir.Invoked, ir.Void)
		returned, threw := b.NewBlock(from.block.Freq*0.9), b.NewBlock(from.block.Freq*0.1)
		from.block.AddEdge(returned)
		from.block.AddEdge(threw)
		b.block = threw
		exception := b.add(ir.Caught, ir.Ref)
		exception.NonNull = true
		b.throw(exception)
		b.goTo(point{returned, from.facts})
	}
	if v.Type == ir.Void {
		v = nil
	}
	b.complete(j, v)
}
