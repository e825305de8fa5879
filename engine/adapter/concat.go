package adapter

import (
	"slices"
	"strings"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

// The library's concatenation is slow to link, but makes no garbage. So an adapter uses a StringBuilder
// for its first calls with short strings, and has a call site of its own for all others.
const (
	firstCalls  = 200
	shortString = 1 << 10
)

const operandMark, constantMark = "\x01", "\x02"

// Concat gives the adapter of a site of ConcatFactory, or nil.
func (s Site) Concat() *Adapter {
	if !s.suits(classfile.TagString) {
		return nil
	}
	recipe := s.user.File.Pool.String(s.arguments[0])
	operands, result := classfile.SplitDescriptor(s.descriptor)
	texts := strings.Split(recipe, operandMark)
	if result != stringType || len(texts) != len(operands)+1 || strings.Contains(recipe, constantMark) || slices.ContainsFunc(operands, runsProgram) {
		return nil
	}
	name := s.user.Name + "$$Concat"
	w := newClass(name)
	w.Field(classfile.Private|classfile.Static, "calls", "I")
	calls := w.Ref(classfile.TagFieldref, name, "calls", "I")
	s.writeBuild(w, operands, texts)

	c := code{class: w}
	c.op(bytecode.AconstNull)
	c.op(bytecode.Getstatic, calls)
	c.op(bytecode.Sipush, firstCalls)
	c.jump(bytecode.IfIcmpge)
	c.op(bytecode.Pop)
	c.op(bytecode.Getstatic, calls)
	c.op(bytecode.Iconst1)
	c.op(bytecode.Iadd)
	c.op(bytecode.Putstatic, calls)
	c.loadAll(s.descriptor)
	c.call(bytecode.Invokestatic, name, "build", s.descriptor)
	c.op(bytecode.Dup)
	c.jump(bytecode.Ifnull)
	c.leave(result)
	c.land()
	c.op(bytecode.Pop)
	c.loadAll(s.descriptor)
	c.op(bytecode.Invokedynamic, w.CallSite(s.name, s.descriptor, ConcatFactory().AddTo(w), w.String(recipe)), 0)
	c.leave(result)
	c.define(classfile.Static, Entry, s.descriptor, 0, annotated(w, "ForceInline"))
	return &Adapter{File: w.Bytes()}
}

// runsProgram reports whether an operand's toString may be the program's, which could see from its stack who calls it.
func runsProgram(operand string) bool {
	_, boxed := unboxed(operand)
	return classfile.Letter(operand) == 'L' && operand != stringType && !boxed
}

// writeBuild writes the method that gives the result, or null if an operand is long.
func (s Site) writeBuild(w *writer.Builder, operands, texts []string) {
	c, slot := code{class: w}, 0
	for _, operand := range operands {
		if operand == stringType {
			c.load(operand, slot)
			c.stringify()
			c.call(bytecode.Invokevirtual, "java/lang/String", "length", "()I")
			c.op(bytecode.Sipush, shortString)
			c.jump(bytecode.IfIcmpgt)
		}
		slot += classfile.Slots(operand)
	}
	c.construct("java/lang/String") // toString need not make a new object
	c.newBuilder()
	slot = 0
	for i, text := range texts {
		if c.appendText(text); i < len(operands) {
			slot = c.load(operands[i], slot)
			c.append(operands[i])
		}
	}
	c.call(bytecode.Invokespecial, "java/lang/String", "<init>", "(L"+builderClass+";)V")
	c.leave(stringType)
	c.land()
	c.op(bytecode.AconstNull)
	c.leave(stringType)
	c.define(classfile.Private|classfile.Static, "build", s.descriptor, 0, annotated(w, "DontInline"))
}
