package verify

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

// example is a class A, with a field int f and one method.
type example struct {
	want       string // how the message starts; "" if the class is good
	old        bool   // version 49 and not 52
	super      string
	method     string // name and descriptor, by default m()V; only m is static
	code       string
	frames     []byte
	handler    classfile.Handler
	catchClass string
}

// assemble reads mnemonics, single bytes, +n or -n for two-byte offsets, @Class, and @Class.member:descriptor.
func assemble(b *writer.Builder, source string) (code []byte) {
	for word := range strings.FieldsSeq(source) {
		n, err := strconv.Atoi(word)
		class, member, isMember := strings.Cut(word[1:], ".")
		name, descriptor, _ := strings.Cut(member, ":")
		switch {
		case isMember && descriptor[0] == '(':
			code = append(code, writer.U2(b.Ref(classfile.TagMethodref, class, name, descriptor))...)
		case isMember:
			code = append(code, writer.U2(b.Ref(classfile.TagFieldref, class, name, descriptor))...)
		case word[0] == '@':
			code = append(code, writer.U2(b.Class(class))...)
		case word[0] == '+' || word[0] == '-':
			code = append(code, writer.U2(uint16(n))...)
		case err == nil:
			code = append(code, byte(n))
		default:
			code = append(code, opcode(word))
		}
	}
	return code
}

func opcode(mnemonic string) byte {
	for op := range bytecode.JsrW + 1 {
		if op.String() == mnemonic {
			return byte(op)
		}
	}
	panic("no such instruction: " + mnemonic)
}

func (e example) bytes() []byte {
	b := writer.NewClass("A", cmp.Or(e.super, classfile.ObjectName))
	if e.old {
		b.Major = classfile.Java5
	}
	b.Field(0, "f", "I")
	code := classfile.Code{MaxStack: 4, MaxLocals: 4, Bytes: assemble(b, e.code)}
	if e.catchClass != "" {
		e.handler.CatchType = b.Class(e.catchClass)
	}
	if e.handler.End != 0 {
		code.Handlers = []classfile.Handler{e.handler}
	}
	name, descriptor, _ := strings.Cut(cmp.Or(e.method, "m()V"), "(")
	flags := classfile.Public
	if name == "m" {
		flags = classfile.Static
	}
	b.Method(flags, name, "("+descriptor, b.Code(code, b.Attribute("StackMapTable", e.frames)))
	return b.Bytes()
}

func examples() []example {
	const (
		objectInit = " invokespecial @java/lang/Object.<init>:()V "
		newObject  = " new @java/lang/Object "
		clone      = " invokevirtual @java/lang/Object.clone:()Ljava/lang/Object; "
		list       = "java/util/AbstractList"
	)
	return []example{
		{method: "m(I)I", code: "iload_0 iconst_1 iadd ireturn"},
		{want: "Operand stack underflow", code: "pop return"},
		{want: "Operand stack overflow", code: "lconst_0 lconst_0 lconst_0 return"},
		{want: badOperand, method: "m()Ljava/lang/Object;", code: "iconst_1 areturn"},
		{want: badOperand, code: "lconst_0 pop return"},
		{want: badOperand, code: "lconst_0 iconst_0 dup_x1 return"},
		{want: badOperand, code: "lconst_0 iconst_0 pop2 return"},
		{code: "lconst_0 iconst_0 dup_x2 pop pop2 pop return"},
		{want: badLocal, method: "m(J)I", code: "iload_1 ireturn"},
		{want: badLocal, method: "m(J)J", code: "iconst_0 istore_1 lload_0 lreturn"},
		{want: "Illegal local variable number", code: "lconst_0 lstore_3 return"},
		{want: fallsOffEnd, code: "nop"},
		{want: fallsOffEnd, old: true, code: "nop"},
		{want: "Method expects a return value", method: "m()I", code: "return"},
		{want: "Bad return type", method: "m(Ljava/lang/Object;)Ljava/lang/String;", code: "aload_0 areturn"},
		{want: "Bad instruction", code: "240 return"},
		{want: "Illegal target", code: "goto +1"},
		{want: "Illegal type at constant pool", code: "ldc2_w @A return"},
		{want: "Illegal dimension", code: "iconst_0 iconst_0 multianewarray @[I 2 return"},

		{method: "m([[I)[Ljava/lang/Cloneable;", code: "aload_0 areturn"},
		{method: "m([Z)I", code: "aload_0 iconst_0 baload ireturn"},
		{want: "Bad return type", method: "m([I)[Ljava/lang/Object;", code: "aload_0 areturn"},
		{want: "Bad return type", method: "m([I)Ljava/lang/Runnable;", code: "aload_0 areturn"},
		{want: badOperand, method: "m([I)V", code: "aload_0 iconst_0 aaload return"},

		{method: "m(I)V", code: "iload_0 ifeq +3 return", frames: []byte{0, 1, 4}},
		{want: "Expecting a stackmap frame at branch target 4", method: "m(I)V", code: "iload_0 ifeq +3 return"},
		{want: "Inconsistent stackmap frames", code: "goto +3 return", frames: []byte{0, 1, 252, 0, 3, 1}},
		{want: "Instruction type does not match", code: "iconst_0 return", frames: []byte{0, 1, 1}},
		{want: "Expecting a stack map frame", code: "return return"},
		{want: "StackMapTable format error: bad chop", code: "return", frames: []byte{0, 1, 250, 0, 0}},
		{want: "Catch type is not", code: "return", handler: classfile.Handler{End: 1}, catchClass: "java/lang/String"},

		{method: "<init>()V", code: "aload_0 iconst_0 putfield @A.f:I aload_0" + objectInit + "return"},
		{want: badOperand, method: "<init>()V", code: "aload_0 iconst_0 putfield @A.g:I aload_0" + objectInit + "return"},
		{want: "Constructor must call super()", method: "<init>()V", code: "return"},
		{want: "Bad <init> method call", method: "<init>()V", super: list, code: "aload_0" + objectInit + "return"},
		{want: "Call to wrong <init>", code: "new @A" + objectInit + "return"},
		{want: "Bad operand type when invoking <init>", code: newObject + "dup" + objectInit + objectInit + "return"},
		{want: badOperand, method: "m()Ljava/lang/Object;", code: newObject + "areturn"},
		{want: "Constructor must call super()", old: true, method: "<init>()V", code: "aload_0" + objectInit + "return return", handler: classfile.Handler{End: 4, Target: 5}},
		{want: badLocal, old: true, code: newObject + "astore_0 aload_0" + objectInit + "return aload_0 return", handler: classfile.Handler{Start: 5, End: 8, Target: 9}},

		{method: "m([I)V", code: "aload_0" + clone + "return"},
		{method: "m(LA;)V", code: "aload_0" + clone + "return"},
		{want: "Bad access to protected data", method: "m(Ljava/lang/String;)V", code: "aload_0" + clone + "return"},
		{want: "Bad access to protected data", super: list, method: "m(L" + list + ";)V", code: "aload_0 getfield @" + list + ".modCount:I return"},
		{want: "Bad access to protected data", super: list, code: "new @" + list + " invokespecial @" + list + ".<init>:()V return"},
		{want: "Bad invokespecial", method: "n()V", code: "aload_0 invokespecial @java/lang/String.length:()I return"},

		{old: true, method: "m(Ljava/lang/Long;Ljava/lang/Short;)Ljava/lang/Number;", code: "aload_0 dup ifnull +5 pop aload_1 areturn"},
		{want: "Bad return type", old: true, method: "m(Ljava/lang/Long;Ljava/lang/Short;)Ljava/lang/Long;", code: "aload_0 dup ifnull +5 pop aload_1 areturn"},
		{want: "Inconsistent stack height", old: true, code: "iconst_0 goto -1"},
		{want: "Mismatched stack types", old: true, code: "iconst_0 pop fconst_0 goto -2"},

		{old: true, code: "iconst_0 istore_0 jsr +13 iload_0 i2f fstore_0 jsr +7 fload_0 nop nop return astore_1 ret 1"},
		{want: "Bad instruction", code: "jsr +4 return astore_1 ret 1"},
		{want: badLocal, old: true, code: "iconst_0 istore_0 jsr +5 iload_0 return astore_0 ret 0"},
		{want: badLocal, old: true, code: "jsr +10 lconst_0 lstore_0 jsr +5 lload_0 return astore_1 ret 1"},
		{want: badLocal, old: true, code: "jsr +3 astore_1 aload_1 return"},
		{want: "Recursive call to jsr", old: true, code: "jsr +3 astore_1 jsr -1 return"},
		{want: "Illegal return from subroutine", old: true, code: "jsr +5 ret 1 astore_1 ret 1"},
		{want: "Register 0 does not contain", old: true, code: "ret 0"},
	}
}

func checkVerdict(t *testing.T, what string, err error, want string) {
	t.Helper()
	refusal, refused := errors.AsType[*classfile.FormatError](err)
	if want == "" && err != nil || want != "" && (!refused || !strings.HasPrefix(refusal.Message, want)) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestExamples(t *testing.T) {
	w := newWorld(t)
	for _, e := range examples() {
		checkVerdict(t, e.code, w.verify(e.bytes()), e.want)
	}
}

func TestOnlyVersion50FallsBack(t *testing.T) {
	w := newWorld(t)
	data := example{code: "goto +3 return"}.bytes()
	for major, want := range map[byte]string{classfile.Java6: "", classfile.Java7: "Expecting a stackmap frame"} {
		data[7] = major
		checkVerdict(t, "a branch without a frame", w.verify(data), want)
	}
}

func TestLoadsOnlyWhatItMust(t *testing.T) {
	w := newWorld(t)
	for method, want := range map[string][]string{
		"m(LMissing;)LMissing;":                 nil,
		"m([LMissing;)[Ljava/lang/Object;":      nil,
		"m(LMissing;)Ljava/lang/Runnable;":      {"java/lang/Runnable"},
		"m(Ljava/lang/Long;)Ljava/lang/Number;": {"java/lang/Number", "java/lang/Long"},
	} {
		if err := w.verify(example{method: method, code: "aload_0 areturn"}.bytes()); err != nil || !slices.Equal(w.lookups, want) {
			t.Errorf("%s loads %q: %v", method, w.lookups, err)
		}
	}
	if err := w.verify(example{method: "m(LMissing;)Ljava/lang/Number;", code: "aload_0 areturn"}.bytes()); !errors.Is(err, errNotFound) {
		t.Errorf("the hierarchy's error became %v", err)
	}
}

func TestNamesakeOfASuperclassIsAnotherClass(t *testing.T) {
	b := writer.NewClass("java/lang/Number", classfile.ObjectName)
	code := classfile.Code{MaxStack: 1, MaxLocals: 1, Bytes: assemble(b, "aload_0 areturn")}
	b.Method(classfile.Static, "m", "(Ljava/lang/Long;)Ljava/lang/Number;", b.Code(code))
	checkVerdict(t, "a Long as another loader's Number", newWorld(t).verify(b.Bytes()), "Bad return type")
}

func TestHostileSizesAreRefused(t *testing.T) {
	w := newWorld(t)
	for want, handlers := range map[string]int{"Method is too large": 0, "Method is too complex": 60000} {
		b := writer.NewClass("A", classfile.ObjectName)
		b.Major = classfile.Java5
		code := classfile.Code{MaxStack: 1, MaxLocals: 65535}
		code.Bytes = slices.Concat(assemble(b, "iconst_0 wide istore 255 254"), bytes.Repeat(assemble(b, "goto +3"), 20000), assemble(b, "return return"))
		code.Handlers = slices.Repeat([]classfile.Handler{{End: 60005, Target: 60006}}, handlers)
		b.Method(classfile.Static, "m", "()V", b.Code(code))
		checkVerdict(t, "a huge method", w.verify(b.Bytes()), want)
	}
}

func FuzzClass(f *testing.F) {
	w := newWorld(f)
	for _, e := range examples() {
		f.Add(e.bytes())
	}
	f.Add(slices.Clone(w.library.Class("java/util/Optional")))
	f.Fuzz(func(t *testing.T, data []byte) {
		err := w.verify(data)
		if _, refused := errors.AsType[*classfile.FormatError](err); err != nil && !refused && !errors.Is(err, errNotFound) {
			t.Fatalf("unexpected kind of error: %v", err)
		}
	})
}
