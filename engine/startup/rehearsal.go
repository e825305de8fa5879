package startup

import (
	"encoding/binary"
	"slices"
	"strings"

	"actorjvm/classloader/classfile"
)

// The rehearsal is a class whose pool has lambdas and concatenations of the common shapes. Linking them fills
// the library's caches of lambda forms. It has no code. It is also a Properties that reports what is read from it.
const rehearsalClass = "jdk/internal/misc/SnapshotRehearsal"

// types spells letters as descriptors, with L for Object and T for String.
func types(letters string) string {
	return strings.NewReplacer("L", "Ljava/lang/Object;", "T", "Ljava/lang/String;").Replace(letters)
}

func rehearsalFile() []byte {
	const bootstrap = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
	const site = ")Ljava/lang/invoke/CallSite;"
	var w classWriter
	w.method(classfile.Public, "getProperty", types("(T)T"))
	body := func(shape string) uint16 {
		w.method(classfile.Private|classfile.Static, "body", types(shape))
		return w.handle(rehearsalClass, "body", types(shape))
	}
	lambda := w.handle("java/lang/invoke/LambdaMetafactory", "metafactory",
		bootstrap+"Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;"+site)
	run := w.constant(classfile.TagMethodType, w.text("()V"))
	for _, captured := range strings.Split(",L,I,J,LL,LI,IL,LJ,JL,II,LLL,LLI,LLLL", ",") {
		w.callSite("run", "("+types(captured)+")Ljava/lang/Runnable;", lambda, run, body("("+captured+")V"), run)
		for _, result := range "LIJ" {
			body("(" + captured + ")" + string(result))
		}
	}
	concatenation := w.handle("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", bootstrap+types("T[L")+site)
	for operands := range strings.FieldsSeq("T L I J D Z C TT TI IT TJ JT TL LT LL II JJ TTT TTI TIT ITT TII III LLL TTTT") {
		const operand = "\x01"
		for _, recipe := range []string{strings.Repeat("a"+operand, len(operands)), strings.Repeat(operand+"a", len(operands))} {
			w.callSite("concatenate", types("("+operands+")T"), concatenation, w.constant(classfile.TagString, w.text(recipe)))
		}
	}
	return w.finish(rehearsalClass, "java/util/Properties")
}

// classWriter writes a class whose methods are all native. What adds a constant gives its index.
type classWriter struct{ pool, methods, bootstraps [][]byte }

func items(values ...uint16) []byte {
	data, _ := binary.Append(nil, binary.BigEndian, values) // it takes any slice of numbers
	return data
}

func table(rows [][]byte) []byte { return append(items(uint16(len(rows))), slices.Concat(rows...)...) }

func (w *classWriter) entry(tag classfile.Tag, contents []byte) uint16 {
	w.pool = append(w.pool, append([]byte{byte(tag)}, contents...))
	return uint16(len(w.pool))
}

func (w *classWriter) constant(tag classfile.Tag, operands ...uint16) uint16 {
	return w.entry(tag, items(operands...))
}

func (w *classWriter) text(s string) uint16 {
	return w.entry(classfile.TagUTF8, append(items(uint16(len(s))), s...))
}

func (w *classWriter) class(name string) uint16 { return w.constant(classfile.TagClass, w.text(name)) }

func (w *classWriter) nameAndType(name, descriptor string) uint16 {
	return w.constant(classfile.TagNameAndType, w.text(name), w.text(descriptor))
}

// handle is of a static method.
func (w *classWriter) handle(class, name, descriptor string) uint16 {
	method := w.constant(classfile.TagMethodref, w.class(class), w.nameAndType(name, descriptor))
	return w.entry(classfile.TagMethodHandle, append([]byte{byte(classfile.RefInvokeStatic)}, items(method)...))
}

func (w *classWriter) callSite(name, descriptor string, bootstrap uint16, arguments ...uint16) {
	w.constant(classfile.TagInvokeDynamic, uint16(len(w.bootstraps)), w.nameAndType(name, descriptor))
	w.bootstraps = append(w.bootstraps, append(items(bootstrap, uint16(len(arguments))), items(arguments...)...))
}

func (w *classWriter) method(flags classfile.Flags, name, descriptor string) {
	w.methods = append(w.methods, items(uint16(flags|classfile.Native), w.text(name), w.text(descriptor), 0))
}

func (w *classWriter) finish(name, super string) []byte {
	head := items(uint16(classfile.Final|classfile.Super), w.class(name), w.class(super), 0, 0)
	bootstraps := table(w.bootstraps)
	attributes := items(1, w.text("BootstrapMethods"), 0, uint16(len(bootstraps)))
	return slices.Concat(items(0xCAFE, 0xBABE, 0, classfile.Java17, uint16(len(w.pool)+1)), slices.Concat(w.pool...),
		head, table(w.methods), attributes, bootstraps)
}
