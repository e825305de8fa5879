package herd

import (
	"github.com/asynkron/protoactor-go/actor"

	"actorjvm/actors"
	"actorjvm/heap"
)

// routine is a thread's statements, for a stack machine.
type routine struct {
	code   []instruction
	locals names
}

type instruction struct {
	op       opcode
	operand  int32  // a constant, a local, a jump's target, or a calculation's line
	operator string // of a calculation or an update; empty for compareAndExchange
	action   actors.Action
}

type opcode uint8

const (
	constant opcode = iota
	getLocal
	setLocal
	discard
	calculate
	jump
	jumpIfZero
	act
)

func variableAt(index int) actors.Variable { return actors.Variable{Offset: heap.Offset(index)} }

func bitsOf(value int32) uint64 { return uint64(uint32(value)) }

// thread is the actor that runs a routine.
type thread struct {
	*routine
	test       *Test
	mainMemory *actors.Address
	request    actors.Access

	pc               int
	values, stack    []int32
	expected, update int32
	// dividedByZero is the line at which that ended the thread.
	dividedByZero int32
}

// Receive implements actor.Actor. Every message but the first is the reply to the thread's request.
func (t *thread) Receive(context actor.Context) {
	switch context.Message().(type) {
	case *actor.Started:
		t.request.Op, t.request.Compute = actors.End, t.compute
	case *actors.Access:
		t.resume()
	default:
		return
	}
	t.mainMemory.Send(&t.request)
}

func (t *thread) resume() {
	switch op := t.request.Op; {
	case t.request.Abandoned:
		t.pc = len(t.code)
	case op == actors.End:
		t.pc, t.stack, t.dividedByZero = 0, t.stack[:0], 0
		clear(t.values)
	case op == actors.Read, op == actors.Update:
		t.push(int32(t.request.Found))
	}
	for t.request.Op = actors.End; t.pc < len(t.code) && t.request.Op == actors.End; {
		t.pc++
		t.step(&t.code[t.pc-1])
	}
}

func (t *thread) push(value int32) { t.stack = append(t.stack, value) }

func (t *thread) pop() (value int32) {
	last := len(t.stack) - 1
	value, t.stack = t.stack[last], t.stack[:last]
	return value
}

func (t *thread) step(in *instruction) {
	switch in.op {
	case constant:
		t.push(in.operand)
	case getLocal:
		t.push(t.values[in.operand])
	case setLocal:
		t.values[in.operand] = t.pop()
	case discard:
		t.pop()
	case calculate:
		if right, left := t.pop(), t.pop(); right == 0 && in.operator == "/" {
			t.pc, t.dividedByZero = len(t.code), in.operand
		} else {
			t.push(apply(in.operator, left, right))
		}
	case jump, jumpIfZero:
		if in.op == jump || t.pop() == 0 {
			t.pc = int(in.operand)
		}
	case act:
		t.prepare(in)
	}
}

func (t *thread) prepare(in *instruction) {
	a, number := &t.request, t.request.Thread
	a.Action = in.action
	a.Thread, a.Initial = number, bitsOf(t.test.initial[int(a.Offset)])
	switch a.Op {
	case actors.Write:
		a.Value = bitsOf(t.pop())
	case actors.Update:
		if t.update = t.pop(); in.operator == "" {
			t.expected = t.pop()
		}
	}
}

func (t *thread) compute(found uint64) (uint64, bool) {
	if operator := t.code[t.pc-1].operator; operator != "" {
		return bitsOf(apply(operator, int32(found), t.update)), true
	}
	return bitsOf(t.update), int32(found) == t.expected
}

func apply(operator string, a, b int32) int32 {
	var holds bool
	switch operator {
	case "||":
		return a | b
	case "^":
		return a ^ b
	case "&&":
		return a & b
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "==", "!=":
		holds = (a == b) == (operator == "==")
	case "<", ">=":
		holds = (a < b) == (operator == "<")
	default:
		holds = (a > b) == (operator == ">")
	}
	if holds {
		return 1
	}
	return 0
}
