package build

import (
	"time"

	"golang.org/x/sys/unix"

	"actorjvm/classloader/classfile"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/jmm"
)

// intrinsic builds the cases of a library method that it knows, and completes the call on those paths.
// Wherever control can still reach afterwards, the caller calls the method itself.
func (b *builder) intrinsic(j *join, target *rc.Body, args []*ir.Value) {
	m := target.Method
	if !m.Class.Loader.IsBoot() {
		return
	}
	var result *ir.Value
	switch name := m.Name; m.Class.Name {
	case "java/lang/Math", "java/lang/StrictMath":
		if name != "pow" || b.vm.HasShortcut(target) { // StrictMath's has other bits
			result = b.math(j, name, args)
		}
	case "java/lang/Integer", "java/lang/Long":
		result = b.bitTwiddling(name, args)
	case "java/lang/Short", "java/lang/Character":
		if name == "reverseBytes" {
			result = b.reverseTwoBytes(target.Result, args[0])
		}
	case "java/lang/Float", "java/lang/Double":
		result = b.floatMethod(target, args)
	case "java/lang/Object":
		result = b.objectMethod(j, name, args[0])
	case "java/lang/Class":
		result = b.classMethod(j, name, args)
	case "java/lang/System":
		switch name {
		case "arraycopy":
			b.arraycopy(j, args[0], args[1], args[2], args[3], args[4])
		case "identityHashCode":
			b.identityHash(j, args[0])
		case "nanoTime":
			result = b.clock(unix.CLOCK_MONOTONIC, time.Nanosecond)
		case "currentTimeMillis":
			result = b.clock(unix.CLOCK_REALTIME, time.Millisecond)
		}
	case "java/util/zip/CRC32", "java/util/zip/CRC32C", "java/util/zip/Adler32":
		if m.Flags.Has(classfile.Native) || b.vm.HasShortcut(target) {
			b.checksum(j, checksumOf(m.Class.Name), args)
		}
	case "java/lang/Thread":
		switch name {
		case "currentThread", "currentCarrierThread":
			result = b.add(ir.Self, ir.Ref)
			result.Facts = ir.Facts{Class: m.Class, NonNull: true}
		case "scopedValueCache":
			result = b.memory(ir.Load, ir.Access{Kind: 'L', Raw: true}, int64(b.vm.Known.ThreadScopedValues), b.add(ir.Self, ir.Ref), b.Int(0))
		case "ensureMaterializedForStackWalk":
			b.complete(j, nil) // no walk looks for its argument
		case "holdsLock":
			b.holdsLock(j, args[0])
		case "onSpinWait":
			b.add(ir.Pause, ir.Void)
			b.complete(j, nil)
		}
	case "java/lang/ref/Reference", "java/lang/ref/PhantomReference":
		switch name {
		case "reachabilityFence":
			b.add(ir.KeepAlive, ir.Void, args[0])
			b.complete(j, nil)
		case "refersTo0":
			result = b.choose(ir.Eq, b.referent(args[0]), args[1], b.Int(1), b.Int(0))
		case "clear0":
			b.memory(ir.Store, ir.Access{Kind: 'L', Raw: true}, int64(b.vm.Known.Referent), args[0], b.Int(0), b.null())
			b.complete(j, nil)
		case "get":
			if m.Class.Name == "java/lang/ref/Reference" {
				result = b.referent(args[0])
			}
		}
	case "jdk/internal/foreign/MemorySessionImpl", "jdk/internal/foreign/ResourceScopeImpl":
		if name == "checkValidStateRaw" || name == "checkValidState" {
			b.watchSession(args[0])
		}
	case "jdk/internal/misc/VM":
		if name == "getNanoTimeAdjustment" {
			b.nanosSince(j, args[0])
		}
	case "jdk/internal/reflect/Reflection":
		if name == "getCallerClass" {
			result = b.callerClass()
		}
	case "java/lang/reflect/Array":
		b.reflectiveArray(j, target, args)
	case "java/lang/invoke/MethodHandleImpl":
		if name == "isCompileConstant" {
			result = b.Bool(args[0].Floats())
		}
	case "jdk/internal/util/Preconditions":
		if name == "checkIndex" && !b.scope.has(rc.SeenThrow) {
			b.guard(ir.Ge, args[1], b.Const(args[1].Type, 0), rc.SeenThrow)
			b.guard(ir.Below, args[0], args[1], rc.SeenThrow)
			result = args[0]
		}
	case "jdk/internal/misc/Unsafe":
		b.unsafeMethod(j, target, args)
	default:
		b.arrayMethod(j, target, args)
	}
	if result != nil {
		b.complete(j, result)
	}
}

// watchSession keeps the check of a shared session in its loop: another thread may close it,
// and free its memory, at any safepoint. Code that has met only other sorts bets on those.
func (b *builder) watchSession(session *ir.Value) {
	steady := b.Int(0)
	if !b.quick && !b.scope.has(rc.SeenOtherType) {
		for _, name := range [...]string{"ConfinedSession", "GlobalSession", "GlobalSession$HeapSession", "ImplicitSession"} {
			if class := b.Area.Boot.Loaded("jdk/internal/foreign/" + name); class != nil {
				steady = b.choose(ir.Eq, b.classOf(session), b.Int(int64(class.ID)), b.Int(1), steady)
			}
		}
	}
	if steady.Is(0) {
		b.add(ir.Fence, ir.Void).Mode = jmm.Acquire
	} else {
		b.guard(ir.Ne, steady, b.Int(0), rc.SeenOtherType)
	}
}

// holdsLock handles an object that nobody has locked, and the one that this thread locked last.
func (b *builder) holdsLock(j *join, object *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	if !p.needsObject(object) {
		return
	}
	status := b.memory(ir.Load, ir.Access{Kind: 'I', Raw: true}, 0, object, b.Int(0))
	locked := b.fork(ir.Eq, b.arithmetic(ir.And, status, b.Int(int64(heap.Locked))), b.Int(0), 0.5)
	b.complete(j, b.Int(0))
	if b.goTo(locked) && p.needs(ir.Ne, b.add(ir.Notify, ir.Int, object), b.Int(0)) {
		b.complete(j, b.Int(1))
	}
}

// referent is read anew each time, since the collector may clear it.
func (b *builder) referent(reference *ir.Value) *ir.Value {
	return b.memory(ir.Load, ir.Access{Kind: 'L', Raw: true}, int64(b.vm.Known.Referent), reference, b.Int(0))
}

func (b *builder) objectMethod(j *join, name string, object *ir.Value) *ir.Value {
	switch name {
	case "getClass":
		return b.record(b.classOf(object), ir.RecordMirror)
	case "hashCode":
		b.identityHash(j, object)
	case "clone":
		b.clone(j, object)
	case "notify", "notifyAll":
		waiters := b.fork(ir.Ne, b.add(ir.Notify, ir.Int, object), b.Int(0), 0.5)
		b.complete(j, nil)
		b.goTo(waiters)
	}
	return nil
}

// identityHash handles an object that has its hash already.
func (b *builder) identityHash(j *join, object *ir.Value) {
	null := b.fork(ir.Ne, object, b.null(), likely)
	if b.block != nil {
		hash := b.memory(ir.Load, ir.Access{Kind: 'I', Raw: true}, int64(heap.HashOffset), object, b.Int(0))
		unset := b.fork(ir.Ne, hash, b.Int(0), 0.98)
		b.complete(j, hash)
		b.goTo(unset)
	}
	b.meet(null)
}
