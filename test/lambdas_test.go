package test

import (
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
	"actorjvm/engine/adapter"
)

// randomLambda writes an interface, and a class that links a lambda of it. The types are often those that no compiler would choose.
func randomLambda(random *rand.Rand, face, site string) (faceFile, siteFile []byte) {
	types := strings.Fields("I J D C Ljava/lang/Integer; Ljava/lang/Long; Ljava/lang/Number; Ljava/lang/String; Ljava/lang/Comparable; " +
		"Ljava/lang/Object; Ljava/lang/Object; V")
	parameters := types[:len(types)-1]
	like := func(usual string, others []string, percent int) string {
		if random.IntN(100) < percent {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	erase := func(actual string, others []string) string {
		if classfile.Letter(actual) == 'L' && random.IntN(2) == 0 {
			return "Ljava/lang/Object;"
		}
		return like(actual, others, 90)
	}
	parameter, result := like("", parameters, 0), like("", types, 0)
	erased := "(" + erase(parameter, parameters) + ")" + erase(result, types)
	bodyParameters, bodyResult := []string{like(parameter, parameters, 50)}, like(result, types, 50)

	w := writer.NewClass(site, "java/lang/Object")
	op := func(op bytecode.Op, operands ...uint16) []byte {
		return append([]byte{byte(op)}, writer.U2(operands...)...)
	}
	kind := func(descriptor string) bytecode.Op { return bytecode.Op(1 + strings.IndexByte("JFDLV", descriptor[0])) }
	value := func(descriptor string) []byte {
		if descriptor == "" || descriptor == "V" {
			return nil
		}
		name := "make" + strings.TrimSuffix(path.Base(descriptor), ";")
		return op(bytecode.Invokestatic, w.Ref(classfile.TagMethodref, "Shapes", name, "()"+descriptor))
	}
	method := func(name, descriptor string, code ...[]byte) {
		w.Method(classfile.Public|classfile.Static, name, descriptor, w.Code(classfile.Code{MaxStack: 2, MaxLocals: 4, Bytes: slices.Concat(code...)}))
	}
	captured := like("", parameters, 60)
	if captured != "" {
		bodyParameters = slices.Insert(bodyParameters, 0, like(captured, parameters, 80))
	}
	var code []byte
	slot := 0
	for _, p := range bodyParameters {
		seen := map[byte]string{'I': "I", 'C': "I", 'J': "J", 'D': "D", 'L': "Ljava/lang/Object;"}[p[0]]
		code = append(code, byte(bytecode.Iload+kind(p)), byte(slot))
		code = append(code, op(bytecode.Invokestatic, w.Ref(classfile.TagMethodref, "Shapes", "see", "("+seen+")V"))...)
		slot += classfile.Slots(p)
	}
	descriptor := "(" + strings.Join(bodyParameters, "") + ")" + bodyResult
	method("body", descriptor, code, value(bodyResult), op(bytecode.Ireturn+kind(bodyResult)))
	body := w.StaticHandle(site, "body", descriptor)
	if captured == "" && random.IntN(4) == 0 {
		receiver := like("", []string{"java/lang/Object", "java/lang/Number", "java/lang/Integer"}, 0)
		body = w.Constant(classfile.TagMethodHandle,
			append([]byte{byte(classfile.RefInvokeVirtual)}, writer.U2(w.Ref(classfile.TagMethodref, receiver, "hashCode", "()I"))...)...)
	}
	methodType := func(descriptor string) uint16 {
		return w.Constant(classfile.TagMethodType, writer.U2(w.UTF8(descriptor))...)
	}
	call := w.CallSite("call", "("+captured+")L"+face+";", adapter.LambdaFactory().AddTo(w), methodType(erased), body, methodType("("+parameter+")"+result))
	method("link", "()Ljava/lang/Object;", value(captured), op(bytecode.Invokedynamic, call, 0), op(bytecode.Areturn))

	f := writer.NewClass(face, "java/lang/Object")
	f.Flags = classfile.Public | classfile.Interface | classfile.Abstract
	f.Method(classfile.Public|classfile.Abstract, "call", erased)
	return f.Bytes(), w.Bytes()
}

// After booting afresh the library links every lambda.
func TestTheVMLinksLambdasAsTheLibraryDoes(t *testing.T) {
	t.Parallel()
	const count = 1000
	directory, random := t.TempDir(), rand.New(rand.NewPCG(5, 6))
	for i := range count {
		face, site := "Face"+strconv.Itoa(i), "Site"+strconv.Itoa(i)
		faceFile, siteFile := randomLambda(random, face, site)
		write(t, filepath.Join(directory, face+".class"), string(faceFile))
		write(t, filepath.Join(directory, site+".class"), string(siteFile))
	}
	shapes := func(option string) result {
		return run(t, ajvm(t, option, "-cp", classesOf(t, "testdata/lambdas")+":"+directory, "Shapes", strconv.Itoa(count)))
	}
	want, got := shapes("-Xshare:off"), shapes("-Xshare:auto")
	if linked := strings.Count(want.stdout, "linked"); want.status != 0 || linked < count/5 || linked > count*4/5 {
		t.Fatalf("%d were linked: %v", linked, want)
	}
	if got.stdout != want.stdout {
		t.Error(firstDifference(got.stdout, want.stdout), got.stderr)
	}
}
