package startup

import (
	"strings"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
	"actorjvm/engine/adapter"
)

// The rehearsal is a class whose pool has lambdas and concatenations of the common shapes. Linking them fills
// the library's caches of lambda forms. It has no code. It is also a Properties that reports what is read from it.
const rehearsalClass = "jdk/internal/misc/SnapshotRehearsal"

// types spells letters as descriptors, with L for Object and T for String.
func types(letters string) string {
	return strings.NewReplacer("L", "Ljava/lang/Object;", "T", "Ljava/lang/String;").Replace(letters)
}

func rehearsalFile() []byte {
	w := writer.NewClass(rehearsalClass, "java/util/Properties")
	w.Major, w.Flags = classfile.Java17, classfile.Final|classfile.Super
	w.Method(classfile.Public|classfile.Native, "getProperty", types("(T)T"))
	body := func(shape string) uint16 {
		w.Method(classfile.Native|classfile.Private|classfile.Static, "body", types(shape))
		return w.StaticHandle(rehearsalClass, "body", types(shape))
	}
	lambda := adapter.LambdaFactory().AddTo(w)
	run := w.Constant(classfile.TagMethodType, writer.U2(w.UTF8("()V"))...)
	for _, captured := range strings.Split(",L,I,J,LL,LI,IL,LJ,JL,II,LLL,LLI,LLLL", ",") {
		w.CallSite("run", "("+types(captured)+")Ljava/lang/Runnable;", lambda, run, body("("+captured+")V"), run)
		for _, result := range "LIJ" {
			body("(" + captured + ")" + string(result))
		}
	}
	concatenation := adapter.ConcatFactory().AddTo(w)
	for operands := range strings.FieldsSeq("T L I J D Z C TT TI IT TJ JT TL LT LL II JJ TTT TTI TIT ITT TII III LLL TTTT") {
		const operand = "\x01"
		for _, recipe := range []string{strings.Repeat("a"+operand, len(operands)), strings.Repeat(operand+"a", len(operands))} {
			w.CallSite("concatenate", types("("+operands+")T"), concatenation, w.String(recipe))
		}
	}
	return w.Bytes()
}
