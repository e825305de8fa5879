package vm

import (
	"math"

	"actorjvm/engine/regcode"
	"actorjvm/heap"
	"actorjvm/heap/mem"
)

// frame is the address of an interpreted frame: its current instruction, its body, and its registers.
// Its caller lies just above it.
type frame mem.Addr

func (f frame) instr() *regcode.Instr {
	return mem.At[regcode.Instr](*mem.At[mem.Addr](mem.Addr(f)))
}

func (f frame) setInstr(in *regcode.Instr) { *mem.At[mem.Addr](mem.Addr(f)) = mem.Of(in) }

func (f frame) body() *regcode.Body { return mem.At[regcode.Body](*mem.At[mem.Addr](mem.Addr(f) + 8)) }

func (f frame) setBody(b *regcode.Body) { *mem.At[mem.Addr](mem.Addr(f) + 8) = mem.Of(b) }

func (f frame) caller() frame { return f + frame(f.body().FrameSize) }

func (f frame) reg(r regcode.Reg) *uint64 {
	return mem.At[uint64](mem.Addr(f) + regcode.FrameHeader + mem.Addr(r)*8)
}

func (f frame) int(r regcode.Reg) int32      { return *mem.At[int32](mem.Of(f.reg(r))) }
func (f frame) long(r regcode.Reg) int64     { return int64(*f.reg(r)) }
func (f frame) float(r regcode.Reg) float32  { return *mem.At[float32](mem.Of(f.reg(r))) }
func (f frame) double(r regcode.Reg) float64 { return *mem.At[float64](mem.Of(f.reg(r))) }
func (f frame) ref(r regcode.Reg) heap.Ref   { return *f.refSlot(r) }

func (f frame) refSlot(r regcode.Reg) *heap.Ref { return mem.At[heap.Ref](mem.Of(f.reg(r))) }

func (f frame) setInt(r regcode.Reg, v int32)      { *f.reg(r) = uint64(uint32(v)) }
func (f frame) setLong(r regcode.Reg, v int64)     { *f.reg(r) = uint64(v) }
func (f frame) setFloat(r regcode.Reg, v float32)  { *f.reg(r) = uint64(math.Float32bits(v)) }
func (f frame) setDouble(r regcode.Reg, v float64) { *mem.At[float64](mem.Of(f.reg(r))) = v }

// complete ends the frame's current instruction with a result.
func (f frame) complete(result uint64) {
	in, b := f.instr(), f.body()
	if b.Notes == nil || b.Note(in).Result != 0 {
		*f.reg(in.A) = result
	}
	f.setInstr(in.Next())
}

// push starts a frame. Its registers hold garbage, which no root map lists.
func (t *Thread) push(b *regcode.Body) frame {
	t.top -= frame(b.FrameSize)
	t.top.start(b)
	return t.top
}

func (t *Thread) pop() { t.top = t.top.caller() }

// pushCallee starts the frame of a call. It is no safepoint, so the arguments can be copied afterwards.
func (t *Thread) pushCallee(b *regcode.Body) (frame, error) {
	if err := t.VM.Translate(b); err != nil {
		return 0, err
	}
	if mem.Addr(t.top) <= t.Stack.Limit()+b.FrameSize {
		return 0, errStackOverflow
	}
	if err := t.takeAccessFault(); err != nil {
		return 0, err
	}
	return t.push(b), nil
}

// start makes the frame one of a body, at its first instruction.
func (f frame) start(b *regcode.Body) {
	f.setBody(b)
	f.setInstr(b.Start)
}
