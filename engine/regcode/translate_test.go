package regcode

import (
	"slices"
	"testing"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
)

func translated(t *testing.T, file *classfile.File, method *classfile.Member) *Body {
	t.Helper()
	b := &Body{}
	b.Init(&classloader.Method{Member: method, Class: &classloader.Class{Loader: new(classloader.Loader), Name: file.Name, File: file, Super: &classloader.Class{}}})
	if err := b.Translate(new(Workspaces), true); err != nil {
		t.Fatal(err)
	}
	return b
}

func TestStackTrafficBecomesOperands(t *testing.T) {
	class := writer.NewClass("Sum", "java/lang/Object")
	// a = a + b * 7; return a
	code := []byte{0x1a, 0x1b, 0x10, 7, 0x68, 0x60, 0x3b, 0x1a, 0xac}
	class.Method(classfile.Static, "f", "(II)I", class.Code(classfile.Code{MaxStack: 3, MaxLocals: 2, Bytes: code}))
	file := classtest.Parse(t, class.Bytes())
	b := translated(t, file, &file.Methods[0])
	want := []Instr{
		{Op: IMulImm, Base: IMulImm, A: 3, B: 1, Y: 7},
		{Op: IAdd, Base: IAdd, A: 0, B: 0, C: 3},
		{Op: Return, Base: Return, B: 0, X: int32(b.FrameSize)},
	}
	if !slices.Equal(b.Code, want) {
		t.Errorf("got %+v", b.Code)
	}
}

// The collector and the compiler rely on these.
func TestLibraryTranslatesToSoundCode(t *testing.T) {
	library, methods := classtest.OpenLibrary(t), 0
	for _, name := range library.Names("java.base") {
		file := classtest.Parse(t, library.Class(name))
		for i := range file.Methods {
			if !file.Methods[i].Flags.Has(classfile.Abstract) {
				checkBody(t, translated(t, file, &file.Methods[i]))
				methods++
			}
		}
	}
	if methods < 10000 {
		t.Errorf("only %d methods", methods)
	}
}

func checkBody(t *testing.T, b *Body) {
	t.Helper()
	flow := b.Flow()
	for _, block := range flow.Blocks {
		for r := range flow.LiveBefore(block.Start).All() {
			if block.Kinds != nil && block.Kinds[r] == 0 {
				t.Fatalf("%v: register %d is live at %d without one kind", b.Method, r, block.Start)
			}
		}
	}
	for i, in := range b.Code {
		if int(max(in.A, in.B)) >= b.Regs {
			t.Fatalf("%v: instruction %d is outside the frame", b.Method, i)
		}
		for target := range b.Targets(i) {
			if target >= len(b.Code) || target <= i && in.Base != Loop {
				t.Fatalf("%v: instruction %d goes to %d without polling, or out of the code", b.Method, i, target)
			}
		}
	}
}
