package vm

import (
	"math"
	"sync/atomic"

	"actorjvm/classloader"
	"actorjvm/engine/compiled"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
	"actorjvm/threads"
)

// callCost is what a call takes from a body's budget, in loop turns.
const callCost = 8

// interpret runs from the top frame's instruction until one needs more than its quick form can do,
// and leaves that one current and not begun.
//
// It calls nothing that is not inlined. One call would make Go keep the loop's state on its stack.
//
// Every load of a field acquires, so volatile fields need no forms of their own. References are stored with release and
// loaded with acquire, so whoever finds an object sees its class, its header and its fields. On x86-64 these are plain moves.
//
//go:norace
func (t *Thread) interpret() {
	f, h := t.top, t.base
	in := f.instr()
	var callee *rc.Body
	for {
		switch dispatched(in) {
		case rc.Move:
			*f.reg(in.A) = *f.reg(in.B)
		case rc.Const:
			*f.reg(in.A) = in.Bits()

		case rc.IAdd:
			f.setInt(in.A, f.int(in.B)+f.int(in.C))
		case rc.ISub:
			f.setInt(in.A, f.int(in.B)-f.int(in.C))
		case rc.IMul:
			f.setInt(in.A, f.int(in.B)*f.int(in.C))
		case rc.IDiv:
			if f.int(in.C) == 0 {
				goto slow
			}
			f.setInt(in.A, f.int(in.B)/f.int(in.C))
		case rc.IRem:
			if f.int(in.C) == 0 {
				goto slow
			}
			f.setInt(in.A, f.int(in.B)%f.int(in.C))
		case rc.IShl:
			f.setInt(in.A, f.int(in.B)<<(f.int(in.C)&31))
		case rc.IShr:
			f.setInt(in.A, f.int(in.B)>>(f.int(in.C)&31))
		case rc.IUshr:
			f.setInt(in.A, int32(uint32(f.int(in.B))>>(f.int(in.C)&31)))
		case rc.IAnd:
			f.setInt(in.A, f.int(in.B)&f.int(in.C))
		case rc.IOr:
			f.setInt(in.A, f.int(in.B)|f.int(in.C))
		case rc.IXor:
			f.setInt(in.A, f.int(in.B)^f.int(in.C))
		case rc.LAdd:
			f.setLong(in.A, f.long(in.B)+f.long(in.C))
		case rc.LSub:
			f.setLong(in.A, f.long(in.B)-f.long(in.C))
		case rc.LMul:
			f.setLong(in.A, f.long(in.B)*f.long(in.C))
		case rc.LDiv:
			if f.long(in.C) == 0 {
				goto slow
			}
			f.setLong(in.A, f.long(in.B)/f.long(in.C))
		case rc.LRem:
			if f.long(in.C) == 0 {
				goto slow
			}
			f.setLong(in.A, f.long(in.B)%f.long(in.C))
		case rc.LShl:
			f.setLong(in.A, f.long(in.B)<<(f.int(in.C)&63))
		case rc.LShr:
			f.setLong(in.A, f.long(in.B)>>(f.int(in.C)&63))
		case rc.LUshr:
			f.setLong(in.A, int64(uint64(f.long(in.B))>>(f.int(in.C)&63)))
		case rc.LAnd:
			f.setLong(in.A, f.long(in.B)&f.long(in.C))
		case rc.LOr:
			f.setLong(in.A, f.long(in.B)|f.long(in.C))
		case rc.LXor:
			f.setLong(in.A, f.long(in.B)^f.long(in.C))

		case rc.IAddImm:
			f.setInt(in.A, f.int(in.B)+in.Y)
		case rc.ISubImm:
			f.setInt(in.A, f.int(in.B)-in.Y)
		case rc.IMulImm:
			f.setInt(in.A, f.int(in.B)*in.Y)
		case rc.IDivImm:
			f.setInt(in.A, f.int(in.B)/in.Y)
		case rc.IRemImm:
			f.setInt(in.A, f.int(in.B)%in.Y)
		case rc.IShlImm:
			f.setInt(in.A, f.int(in.B)<<(in.Y&31))
		case rc.IShrImm:
			f.setInt(in.A, f.int(in.B)>>(in.Y&31))
		case rc.IUshrImm:
			f.setInt(in.A, int32(uint32(f.int(in.B))>>(in.Y&31)))
		case rc.IAndImm:
			f.setInt(in.A, f.int(in.B)&in.Y)
		case rc.IOrImm:
			f.setInt(in.A, f.int(in.B)|in.Y)
		case rc.IXorImm:
			f.setInt(in.A, f.int(in.B)^in.Y)
		case rc.LAddImm:
			f.setLong(in.A, f.long(in.B)+int64(in.Y))
		case rc.LSubImm:
			f.setLong(in.A, f.long(in.B)-int64(in.Y))
		case rc.LMulImm:
			f.setLong(in.A, f.long(in.B)*int64(in.Y))
		case rc.LDivImm:
			f.setLong(in.A, f.long(in.B)/int64(in.Y))
		case rc.LRemImm:
			f.setLong(in.A, f.long(in.B)%int64(in.Y))
		case rc.LShlImm:
			f.setLong(in.A, f.long(in.B)<<(in.Y&63))
		case rc.LShrImm:
			f.setLong(in.A, f.long(in.B)>>(in.Y&63))
		case rc.LUshrImm:
			f.setLong(in.A, int64(uint64(f.long(in.B))>>(in.Y&63)))
		case rc.LAndImm:
			f.setLong(in.A, f.long(in.B)&int64(in.Y))
		case rc.LOrImm:
			f.setLong(in.A, f.long(in.B)|int64(in.Y))
		case rc.LXorImm:
			f.setLong(in.A, f.long(in.B)^int64(in.Y))

		case rc.FAdd:
			f.setFloat(in.A, f.float(in.B)+f.float(in.C))
		case rc.FSub:
			f.setFloat(in.A, f.float(in.B)-f.float(in.C))
		case rc.FMul:
			f.setFloat(in.A, f.float(in.B)*f.float(in.C))
		case rc.FDiv:
			f.setFloat(in.A, f.float(in.B)/f.float(in.C))
		case rc.DAdd:
			f.setDouble(in.A, f.double(in.B)+f.double(in.C))
		case rc.DSub:
			f.setDouble(in.A, f.double(in.B)-f.double(in.C))
		case rc.DMul:
			f.setDouble(in.A, f.double(in.B)*f.double(in.C))
		case rc.DDiv:
			f.setDouble(in.A, f.double(in.B)/f.double(in.C))
		case rc.LCmp:
			f.setInt(in.A, compare(f.long(in.B), f.long(in.C)))
		case rc.FCmpL:
			f.setInt(in.A, compare(f.float(in.B), f.float(in.C)))
		case rc.FCmpG:
			f.setInt(in.A, -compare(f.float(in.C), f.float(in.B)))
		case rc.DCmpL:
			f.setInt(in.A, compare(f.double(in.B), f.double(in.C)))
		case rc.DCmpG:
			f.setInt(in.A, -compare(f.double(in.C), f.double(in.B)))

		case rc.INeg:
			f.setInt(in.A, -f.int(in.B))
		case rc.LNeg:
			f.setLong(in.A, -f.long(in.B))
		case rc.FNeg:
			f.setFloat(in.A, -f.float(in.B))
		case rc.DNeg:
			f.setDouble(in.A, -f.double(in.B))
		case rc.I2L:
			f.setLong(in.A, int64(f.int(in.B)))
		case rc.I2F:
			f.setFloat(in.A, float32(f.int(in.B)))
		case rc.I2D:
			f.setDouble(in.A, float64(f.int(in.B)))
		case rc.L2I:
			f.setInt(in.A, int32(f.long(in.B)))
		case rc.L2F:
			f.setFloat(in.A, float32(f.long(in.B)))
		case rc.L2D:
			f.setDouble(in.A, float64(f.long(in.B)))
		case rc.F2I:
			f.setInt(in.A, toInt(float64(f.float(in.B))))
		case rc.F2L:
			f.setLong(in.A, toLong(float64(f.float(in.B))))
		case rc.F2D:
			f.setDouble(in.A, float64(f.float(in.B)))
		case rc.D2I:
			f.setInt(in.A, toInt(f.double(in.B)))
		case rc.D2L:
			f.setLong(in.A, toLong(f.double(in.B)))
		case rc.D2F:
			f.setFloat(in.A, float32(f.double(in.B)))
		case rc.I2B:
			f.setInt(in.A, int32(int8(f.int(in.B))))
		case rc.I2C:
			f.setInt(in.A, int32(uint16(f.int(in.B))))
		case rc.I2S:
			f.setInt(in.A, int32(int16(f.int(in.B))))

		case rc.IfEq:
			if f.int(in.B) == f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfNe:
			if f.int(in.B) != f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfLt:
			if f.int(in.B) < f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfGe:
			if f.int(in.B) >= f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfGt:
			if f.int(in.B) > f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfLe:
			if f.int(in.B) <= f.int(in.C) {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfEqImm:
			if f.int(in.B) == in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfNeImm:
			if f.int(in.B) != in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfLtImm:
			if f.int(in.B) < in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfGeImm:
			if f.int(in.B) >= in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfGtImm:
			if f.int(in.B) > in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.IfLeImm:
			if f.int(in.B) <= in.Y {
				in = taken(in)
				continue
			}
			in.Counts[1]++
		case rc.Goto:
			in = in.Jump(in.X)
			continue
		case rc.Loop:
			if in.Counts[0]++; in.Counts[0]%compiled.LoopBatch == 0 || t.Tripped(mem.Addr(f)) {
				goto slow
			}
			in = in.Jump(in.X)
			continue
		case rc.Switch:
			cases := in.Site.Cases
			chosen := cases.Choose(f.int(in.B))
			cases.Hits[chosen]++
			in = in.Jump(cases.Jumps[chosen])
			continue
		case rc.Return:
			result := *f.reg(in.B)
			f += frame(in.X)
			in = f.instr()
			*f.reg(in.A) = result
		case rc.ReturnVoid:
			f += frame(in.X)
			in = f.instr()

		case rc.ArrayLength:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			f.setInt(in.A, h.Length(f.ref(in.B)))
		case rc.LoadByte:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			f.setInt(in.A, int32(*mem.At[int8](element(h, array, index, 0))))
		case rc.LoadChar:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			f.setInt(in.A, int32(*mem.At[uint16](element(h, array, index, 1))))
		case rc.LoadShort:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			f.setInt(in.A, int32(*mem.At[int16](element(h, array, index, 1))))
		case rc.Load32:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			*f.reg(in.A) = uint64(mem.Acquire32(element(h, array, index, 2)))
		case rc.Load64:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			*f.reg(in.A) = *mem.At[uint64](element(h, array, index, 3))
		case rc.Store8:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) || *f.reg(in.A) > 1 && h.ClassOf(array) == t.VM.Known.BooleanArray.ID {
				goto slow
			}
			*mem.At[int8](element(h, array, index, 0)) = int8(f.int(in.A))
		case rc.Store16:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			*mem.At[int16](element(h, array, index, 1)) = int16(f.int(in.A))
		case rc.Store32:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			*mem.At[int32](element(h, array, index, 2)) = f.int(in.A)
		case rc.Store64:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			*mem.At[int64](element(h, array, index, 3)) = f.long(in.A)
		case rc.StoreRef:
			array, index := f.ref(in.B), uint32(f.int(in.C))
			if misses(h, array, index) {
				goto slow
			}
			value := f.ref(in.A)
			if value != heap.Null {
				if fits, _ := recordOf(h, value).Recall(recordOf(h, array).Element); fits == 0 {
					goto slow
				}
			}
			h.StoreRef(element(h, array, index, 2), value)

		case rc.GetByte:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			f.setInt(in.A, int32(mem.AcquireNarrow[int8](field(h, f.ref(in.B), in.X))))
		case rc.GetChar:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			f.setInt(in.A, int32(mem.AcquireNarrow[uint16](field(h, f.ref(in.B), in.X))))
		case rc.GetShort:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			f.setInt(in.A, int32(mem.AcquireNarrow[int16](field(h, f.ref(in.B), in.X))))
		case rc.Get32:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*f.reg(in.A) = uint64(mem.Acquire32(field(h, f.ref(in.B), in.X)))
		case rc.Get64:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*f.reg(in.A) = mem.Acquire64(field(h, f.ref(in.B), in.X))
		case rc.PutBoolean:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*mem.At[int8](field(h, f.ref(in.B), in.X)) = int8(f.int(in.C) & 1)
		case rc.Put8:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*mem.At[int8](field(h, f.ref(in.B), in.X)) = int8(f.int(in.C))
		case rc.Put16:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*mem.At[int16](field(h, f.ref(in.B), in.X)) = int16(f.int(in.C))
		case rc.Put32:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*mem.At[int32](field(h, f.ref(in.B), in.X)) = f.int(in.C)
		case rc.Put64:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			*mem.At[int64](field(h, f.ref(in.B), in.X)) = f.long(in.C)
		case rc.PutRef:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			h.StoreRef(field(h, f.ref(in.B), in.X), f.ref(in.C))
		case rc.PutVolatile32:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			atomic.StoreInt32(mem.At[int32](field(h, f.ref(in.B), in.X)), f.int(in.C))
		case rc.PutVolatile64:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			atomic.StoreInt64(mem.At[int64](field(h, f.ref(in.B), in.X)), f.long(in.C))
		case rc.PutVolatileRef:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			atomic.StoreInt32(mem.At[int32](field(h, f.ref(in.B), in.X)), f.int(in.C))
			h.Remember(field(h, f.ref(in.B), in.X))
		case rc.GetStaticByte:
			f.setInt(in.A, int32(mem.AcquireNarrow[int8](field(h, heap.Null, in.X))))
		case rc.GetStatic32:
			*f.reg(in.A) = uint64(mem.Acquire32(field(h, heap.Null, in.X)))
		case rc.GetStatic64:
			*f.reg(in.A) = mem.Acquire64(field(h, heap.Null, in.X))
		case rc.PutStatic32:
			*mem.At[int32](field(h, heap.Null, in.X)) = f.int(in.C)
		case rc.PutStatic64:
			*mem.At[int64](field(h, heap.Null, in.X)) = f.long(in.C)
		case rc.PutStaticRef:
			h.StoreRef(field(h, heap.Null, in.X), f.ref(in.C))
		case rc.LoadRoot:
			*f.reg(in.A) = uint64(h.Deref(heap.Root(in.X)))

		case rc.NewQuick:
			object := t.TLAB.Take(heap.Words(in.Y))
			if object == heap.Null {
				goto slow
			}
			h.InitInstance(object, heap.ClassID(in.X))
			*f.reg(in.A) = uint64(object)
		case rc.NewArrayQuick:
			length := f.int(in.B)
			if length < 0 {
				goto slow
			}
			array := t.TLAB.Take(heap.ArrayWords(length, uint8(in.Y)))
			if array == heap.Null {
				goto slow
			}
			h.InitArray(array, heap.ClassID(in.X), length)
			*f.reg(in.A) = uint64(array)
		case rc.CheckCastQuick:
			if object := f.ref(in.B); object == heap.Null {
				in.Counts[0]++
			} else if h.ClassOf(object) != heap.ClassID(in.X) {
				if fits, _ := recordOf(h, object).Recall(classloader.TypeQuestion(heap.ClassID(in.X))); fits == 0 {
					goto slow
				}
			}
		case rc.InstanceOfQuick:
			fits, known := uint32(0), true
			if object := f.ref(in.B); object != heap.Null {
				fits, known = recordOf(h, object).Recall(classloader.TypeQuestion(heap.ClassID(in.X)))
			}
			if !known {
				goto slow
			}
			*f.reg(in.A) = uint64(fits)
		case rc.MonitorEnter:
			object := f.ref(in.B)
			if object == heap.Null || t.LockTop == t.LockEnd || !swapBits(h, object, heap.Locked, 0, heap.Locked) {
				goto slow
			}
			t.LockTop += 8
			*mem.At[threads.LockEntry](t.LockTop) = threads.LockEntry(object)
		case rc.MonitorExit:
			object := f.ref(in.B)
			if object == heap.Null || *mem.At[threads.LockEntry](t.LockTop) != threads.LockEntry(object) ||
				!swapBits(h, object, heap.Locked|heap.Contended, heap.Locked, 0) {
				goto slow
			}
			t.LockTop -= 8

		case rc.InitObject:
			if recordOf(h, f.ref(in.B)).Tag&classloader.TagFinalizable != 0 {
				goto slow
			}
		case rc.CallStatic, rc.CallAppendix:
			callee = in.Site.Target
			goto call
		case rc.CallBound:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			callee = in.Site.Target
			goto call
		case rc.CallVirtual:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			site, class := in.Site, h.ClassOf(f.ref(in.B))
			if cached := &site.Receivers[0]; filledFor(cached) == class {
				cached.Count++
				callee = cached.Target
				goto call
			}
			if cached := &site.Receivers[1]; filledFor(cached) == class {
				cached.Count++
				callee = cached.Target
				goto call
			}
			selected, known := classloader.RecordOf(h, class).Recall(classloader.Question(in.Y))
			if !known || site.Receivers[1].Class == 0 {
				goto slow
			}
			site.Others++
			callee = &routineAt(h, classloader.MethodID(selected)).Body
			goto call
		case rc.CallBasic:
			if f.ref(in.B) == heap.Null {
				goto slow
			}
			callee = t.VM.Known.targetOf(h, t.VM.Known.entryOf(h, f.ref(in.B)))
			goto call
		case rc.CallLinked, rc.CallLinkedBound:
			if in.Op == rc.CallLinkedBound && f.ref(in.B) == heap.Null {
				goto slow
			}
			callee = t.VM.Known.targetOf(h, f.ref(rc.Reg(in.Y)))
			goto call
		default:
			goto slow
		}
		in = in.Next()
		continue

	call:
		// The budget comes first: until it is positive, another thread may be translating the body.
		if atomic.LoadInt32(&callee.Budget) <= 0 {
			goto slow
		}
		next := f - frame(callee.FrameSize)
		if t.Tripped(mem.Addr(next)) {
			goto slow
		}
		callee.Budget -= callCost
		*next.reg(0), *next.reg(1) = *f.reg(in.B), *f.reg(in.C)
		for i := int32(2); i < in.X; i++ {
			*next.reg(rc.Reg(i)) = *f.reg(in.Site.Args[i])
		}
		if in.Op == rc.CallAppendix {
			*next.reg(rc.Reg(in.X)) = uint64(h.Deref(in.Site.Appendix))
		}
		f.setInstr(in)
		next.setBody(callee)
		f, in = next, callee.Start
	}
slow:
	f.setInstr(in)
	t.top = f
}

// dispatched is an instruction's operation. If another thread has quickened it, the operands that it wrote are seen too.
func dispatched(in *rc.Instr) rc.Op {
	if mem.WeakOrder {
		return in.Current()
	}
	return in.Op
}

// filledFor is the class of an inline cache's entry, read before its target.
func filledFor(cached *rc.Receiver) heap.ClassID {
	if mem.WeakOrder {
		return heap.ClassID(atomic.LoadUint32((*uint32)(&cached.Class)))
	}
	return cached.Class
}

func taken(in *rc.Instr) *rc.Instr {
	in.Counts[0]++
	return in.Jump(in.X)
}

// swapBits changes some bits of an object's header, if they are as expected.
func swapBits(h heap.Base, object heap.Ref, mask, expected, next heap.Status) bool {
	rest := h.Status(object) &^ mask
	return h.SwapStatus(object, rest|expected, rest|next)
}

func misses(h heap.Base, array heap.Ref, index uint32) bool {
	return array == heap.Null || index >= uint32(h.Length(array))
}

func element(h heap.Base, array heap.Ref, index uint32, shift uint) mem.Addr {
	return h.Field(array, heap.ArrayBase) + mem.Addr(index)<<shift
}

func field(h heap.Base, object heap.Ref, offset int32) mem.Addr {
	return h.Field(object, heap.Offset(offset))
}

func recordOf(h heap.Base, object heap.Ref) *classloader.Record {
	return classloader.RecordOf(h, h.ClassOf(object))
}

// targetOf is the method of a resolved MemberName.
func (k *Known) targetOf(h heap.Base, member heap.Ref) *rc.Body {
	return &routineAt(h, *mem.At[classloader.MethodID](h.Field(member, k.MemberTarget))).Body
}

// entryOf is the MemberName of the method that runs a method handle.
func (k *Known) entryOf(h heap.Base, handle heap.Ref) heap.Ref {
	return *mem.At[heap.Ref](h.Field(*mem.At[heap.Ref](h.Field(handle, k.HandleForm)), k.FormEntry))
}

// compare is lcmp, and fcmpl or dcmpl: it gives -1 for a NaN.
func compare[T int64 | float32 | float64](a, b T) int32 {
	switch {
	case a > b:
		return 1
	case a == b:
		return 0
	}
	return -1
}

func toInt(v float64) int32 {
	switch {
	case v >= math.MaxInt32:
		return math.MaxInt32
	case v > math.MinInt32:
		return int32(v)
	case v < 0:
		return math.MinInt32
	}
	return 0
}

func toLong(v float64) int64 {
	switch {
	case v >= math.MaxInt64:
		return math.MaxInt64
	case v > math.MinInt64:
		return int64(v)
	case v < 0:
		return math.MinInt64
	}
	return 0
}
