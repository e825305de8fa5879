package verify

import (
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
)

var trials = flag.Int("trials", 10000, "how many classes of each kind to compare with HotSpot")

// compareWithHotSpot asserts that the same classes are accepted.
func compareWithHotSpot(t *testing.T, w *world, classes [][]byte) {
	var input []byte
	for _, data := range classes {
		input = append(binary.BigEndian.AppendUint32(input, uint32(len(data))), data...)
	}
	verdicts := strings.Split(classtest.Java(t, append(input, 0, 0, 0, 0), "testdata/Verdicts.java"), "\n")
	compared, accepted := 0, 0
	for i, data := range classes {
		err, theirs := w.verify(data), verdicts[i]
		judged := theirs == "ok" || strings.Contains(theirs, "VerifyError") || strings.Contains(theirs, "ClassFormatError")
		if !judged || errors.Is(err, errNotFound) {
			continue
		}
		if compared++; err == nil {
			accepted++
		}
		if (err == nil) != (theirs == "ok") && !knownDifference(data, err) {
			t.Errorf("class %d, version %d\n   ours: %q\nHotSpot: %s\n%x", i, data[7], fmt.Sprint(err), theirs, data)
		}
	}
	if t.Logf("%d compared, %d accepted", compared, accepted); accepted == 0 || compared < len(classes)/2 {
		t.Error("the comparison is too thin")
	}
}

// knownDifference is that HotSpot's old verifier lets pop, dup and swap move an object left unconstructed across a jsr.
func knownDifference(data []byte, ours error) bool {
	return data[7] <= classfile.Java6 && ours != nil && strings.HasSuffix(ours.Error(), movesTop)
}

// portableClasses are small library classes that any loader can define.
func portableClasses(t *testing.T, w *world) (classes [][]byte) {
	for _, name := range w.library.Names("java.base", "java.xml") {
		data := w.library.Class(name)
		if strings.HasPrefix(name, "java/") || len(data) > 5000 {
			continue
		}
		f := classtest.Parse(t, data)
		foreign := func(name string) bool { return !strings.HasPrefix(name, "java/") }
		if !foreign(f.Super) && !slices.ContainsFunc(f.Interfaces, foreign) && len(f.Methods) > 2 && !f.Flags.Has(classfile.Interface) {
			classes = append(classes, data)
		}
	}
	return classes
}

func TestDamagedClassesAgainstHotSpot(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(1, 6))
	originals := portableClasses(t, w)
	var classes [][]byte
	for range *trials {
		data := slices.Clone(originals[random.IntN(len(originals))])
		methods := classtest.Parse(t, data).Methods
		target := data[8:]
		if body, ok := methods[random.IntN(len(methods))].Attributes.Find("Code"); ok && random.IntN(3) > 0 {
			target = body
		}
		classtest.Damage(random, target)
		if random.IntN(3) == 0 {
			data[7] = classfile.Java5
		}
		classes = append(classes, data)
	}
	compareWithHotSpot(t, w, classes)
}

// randomProgram strings together statements of one length, so that any of them can be a branch's target.
func randomProgram(random *rand.Rand) example {
	const size = 5
	statements := []string{
		"iconst_0 istore L", "lconst_0 lstore L", "aconst_null astore L", "iload L pop", "lload L pop2", "aload L pop",
		"astore L", "astore L", "ret L", "ret L", "jsr T", "jsr T", "goto T", "iconst_0 ifeq T", "return", "return",
		"new @A", "dup", "pop", "swap", "invokespecial @A.<init>:()V",
	}
	n := 2 + random.IntN(7)
	e := example{old: true, method: "m(ILA;)V"}
	for i := range n {
		statement := statements[random.IntN(len(statements))]
		statement = strings.NewReplacer("L", fmt.Sprint(random.IntN(3)), "T", fmt.Sprintf("%+d", size*(random.IntN(n)-i)-2)).Replace(statement)
		e.code += strings.Repeat(" nop", size-len(assemble(new(writer.Builder), statement))) + " " + statement
	}
	e.code += " return"
	if start := random.IntN(3 * n); start < n {
		e.handler = classfile.Handler{Start: uint16(size * start), End: uint16(size * (start + 1 + random.IntN(n-start))), Target: uint16(size * random.IntN(n))}
	}
	return e
}

func TestSmallProgramsAgainstHotSpot(t *testing.T) {
	w, random := newWorld(t), rand.New(rand.NewPCG(1, 7))
	var classes [][]byte
	for _, e := range examples() {
		classes = append(classes, e.bytes())
	}
	for range *trials {
		classes = append(classes, randomProgram(random).bytes())
	}
	compareWithHotSpot(t, w, classes)
}
