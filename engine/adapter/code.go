package adapter

import (
	"encoding/binary"
	"strings"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

const (
	objectType = "Ljava/lang/Object;"
	stringType = "Ljava/lang/String;"
)

// code is a method's bytecode, which has at most one target of jumps.
type code struct {
	class *writer.Builder
	bytes []byte
	jumps []int
}

func (c *code) op(op bytecode.Op, operands ...uint16) {
	c.bytes = append(append(c.bytes, byte(op)), writer.U2(operands...)...)
}

// typed picks from a family of opcodes that begins with the one for int.
func typed(forInt bytecode.Op, descriptor string) bytecode.Op {
	return forInt + bytecode.Op(1+strings.IndexByte("JFDLV", classfile.Letter(descriptor)))
}

// load pushes the variable in a slot, and gives the next slot.
func (c *code) load(descriptor string, slot int) int {
	c.bytes = append(c.bytes, byte(typed(bytecode.Iload, descriptor)), byte(slot))
	return slot + classfile.Slots(descriptor)
}

// loadAll pushes the parameters of a static method.
func (c *code) loadAll(method string) {
	slot := 0
	classfile.EachParameter(method, func(parameter string) { slot = c.load(parameter, slot) })
}

func (c *code) leave(result string) { c.op(typed(bytecode.Ireturn, result)) }

func (c *code) call(op bytecode.Op, class, name, descriptor string) {
	c.op(op, c.class.Ref(classfile.TagMethodref, class, name, descriptor))
}

func (c *code) construct(class string) {
	c.op(bytecode.New, c.class.Class(class))
	c.op(bytecode.Dup)
}

func (c *code) jump(op bytecode.Op) {
	c.jumps = append(c.jumps, len(c.bytes))
	c.op(op, 0)
}

// land makes the jumps come here.
func (c *code) land() {
	for _, from := range c.jumps {
		binary.BigEndian.PutUint16(c.bytes[from+1:], uint16(len(c.bytes)-from))
	}
}

// define adds the code to its class as a method. The stack has room for its parameters, so many more slots, and a few.
func (c *code) define(flags classfile.Flags, name, descriptor string, moreSlots int, attributes ...[]byte) {
	const few = 6
	locals := uint16(1 + classfile.ParameterSlots(descriptor))
	body := classfile.Code{MaxLocals: locals, MaxStack: locals + uint16(moreSlots) + few, Bytes: c.bytes}
	c.class.Method(flags, name, descriptor, append(attributes, c.class.Code(body))...)
}
