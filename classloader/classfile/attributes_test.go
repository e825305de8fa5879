package classfile_test

import (
	"bytes"
	"reflect"
	"testing"

	. "actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestClassAttributes(t *testing.T) {
	b := writer.NewClass("A", ObjectName)
	b.Major = Java17
	other, answer := b.Class("B"), b.Constant(TagLong, 0x80, 0, 0, 0, 0, 0, 0, 42)
	handle := b.Constant(TagMethodHandle, append([]byte{byte(RefInvokeStatic)}, u2(b.Ref(TagMethodref, "B", "make", "()V"))...)...)
	b.Field(Static, "f", "J", b.Attribute("ConstantValue", u2(answer)))
	b.Field(0, "ignored", "I", b.Attribute("ConstantValue", u2(999)))
	b.Attributes = [][]byte{
		b.Attribute("SourceFile", u2(b.UTF8("A.java"))),
		b.Attribute("NestHost", u2(other)),
		b.Attribute("PermittedSubclasses", u2(1, other)),
		b.Attribute("InnerClasses", u2(1, b.This, other, 0, uint16(Static|Private))),
		b.Attribute("BootstrapMethods", u2(2, handle, 0, handle, 2, answer, other)),
		b.Attribute("Record", u2(1, b.UTF8("x"), b.UTF8("I"), 1), b.Attribute("Signature", u2(b.UTF8("TT;")))),
	}
	f := classtest.Parse(t, b.Bytes())
	equal(t, "source", f.SourceFile(), "A.java")
	equal(t, "host", f.NestHost(), other)
	equal(t, "inner", f.InnerClasses(), []InnerClass{{b.This, other, 0, Static | Private}})
	equal(t, "constant", f.Pool.Bits(f.Fields[0].ConstantValue()), 1<<63+42)
	equal(t, "slot after a long", f.Pool.Tag(answer+1), 0)
	equal(t, "instance constant", f.Fields[1].ConstantValue(), 0)
	permitted, _ := f.PermittedSubclasses()
	equal(t, "permitted", permitted, []uint16{other})
	method, args := f.Bootstrap(1)
	equal(t, "bootstrap", append([]uint16{method}, args...), []uint16{handle, answer, other})
	components, _ := f.RecordComponents()
	equal(t, "component signature", components[0].Attributes.Signature(), "TT;")

	b.Major = Java8
	equal(t, "host in a file older than nests", classtest.Parse(t, b.Bytes()).NestHost(), 0)
}

func TestDebugTables(t *testing.T) {
	b := writer.NewClass("A", ObjectName)
	b.Method(0, "m", "()V", returning(b,
		b.Attribute("LineNumberTable", u2(1, 2, 30)),
		b.Attribute("LineNumberTable", u2(1, 1, 20)),
		b.Attribute("LocalVariableTable", u2(1, 1, 2, b.UTF8("x"), b.UTF8("I"), 0))))
	code := classtest.Parse(t, b.Bytes()).Methods[0].Code()
	equal(t, "lines", []int{code.Line(0), code.Line(1), code.Line(2), code.Line(3)}, []int{-1, 20, 30, 30})
	equal(t, "names", []string{code.LocalName(0, 0), code.LocalName(0, 1), code.LocalName(1, 1)}, []string{"", "x", ""})
}

func TestHasAnnotation(t *testing.T) {
	for depth, want := range map[int]bool{0: true, 5: true, 1 << 20: false} {
		b := writer.NewClass("A", ObjectName)
		nestedArrays := append(bytes.Repeat([]byte{'[', 0, 1}, depth), 'e', 0, 1, 0, 1)
		b.Attributes = [][]byte{b.Attribute("RuntimeVisibleAnnotations", u2(2, b.UTF8("LX;"), 1, 1), nestedArrays, u2(b.UTF8("LY;"), 0))}
		attributes := classtest.Parse(t, b.Bytes()).Attributes
		equal(t, "second annotation", attributes.HasAnnotation("LY;"), want)
		equal(t, "absent annotation", attributes.HasAnnotation("LZ;"), false)
	}
}
