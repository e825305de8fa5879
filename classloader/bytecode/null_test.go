package bytecode

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
)

var everyNth = flag.Int("every", 20, "compare null messages with HotSpot's in every nth class of java.base")

// withoutNames copies a class under another name of the same length, and hides its variables' names.
func withoutNames(t *testing.T, data []byte, name, dir string) []byte {
	renamed := "x" + name[1:]
	entry := func(s string) string { return string(writer.U2(uint16(len(s)))) + s }
	data = []byte(strings.NewReplacer(entry(name), entry(renamed), "LocalVariableT", "HiddenVariable").Replace(string(data)))
	path := filepath.Join(dir, renamed+".class")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestNullMessagesMatchHotSpot(t *testing.T) {
	library, dir := classtest.OpenLibrary(t), t.TempDir()
	var files []*classfile.File
	for i, name := range library.Names("java.base") {
		// HotSpot says nothing in the class that constructs by reflection.
		if i%*everyNth != 0 || name == "jdk/internal/reflect/NativeConstructorAccessorImpl" {
			continue
		}
		f := classtest.Parse(t, library.Class(name))
		files = append(files, f)
		if f.Super == classfile.ObjectName && len(f.Interfaces) == 0 {
			files = append(files, classtest.Parse(t, withoutNames(t, library.Class(name), name, dir)))
		}
	}
	var requests []byte
	var places, got []string
	for _, f := range files {
		for _, m := range f.Methods {
			code := m.Code()
			if code == nil || m.Name[0] == '<' || m.Attributes.HasAnnotation("Ljdk/internal/vm/annotation/Hidden;") {
				continue
			}
			requests = fmt.Appendf(requests, "%s %s %s", f.Name, m.Name, m.Descriptor)
			for bci := 0; bci < min(len(code.Bytes), 4000); {
				in, _ := Decode(code.Bytes, bci)
				requests = fmt.Appendf(requests, " %d", bci)
				places, got = append(places, fmt.Sprint(f.Name, ".", m.Name, "@", bci)), append(got, NullMessage(f, &m, bci))
				bci += in.Length
			}
			requests = append(requests, '\n')
		}
	}
	want := strings.Split(classtest.Java(t, requests, "-Xshare:off", "-cp", dir, "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote", "--add-opens=java.base/java.lang=ALL-UNNAMED",
		"--add-opens=java.base/java.lang.reflect=ALL-UNNAMED", "testdata/NullMessages.java"), "\n")
	if len(want)-1 != len(got) {
		t.Fatalf("%d answers to %d questions", len(want)-1, len(got))
	}
	differences := 0
	for i := range got {
		// HotSpot leaves a clause unfinished for producers such as new and ldc, which are hardly ever null.
		if want[i] != "?" && got[i] != strings.TrimSuffix(want[i], ` because "`) {
			if differences++; differences <= 20 {
				t.Errorf("%s\n got %s\nwant %s", places[i], got[i], want[i])
			}
		}
	}
	messages := len(slices.DeleteFunc(want, func(s string) bool { return len(s) <= 1 }))
	if t.Logf("%d messages, %d differences", messages, differences); messages < len(got)/10 {
		t.Error("the comparison is too thin")
	}
}

func TestNullMessageUsesVariableNames(t *testing.T) {
	b := writer.NewClass("A", classfile.ObjectName)
	code := classfile.Code{MaxStack: 2, MaxLocals: 2, Bytes: []byte{byte(Aload0), byte(Iload1), byte(Aaload), byte(Arraylength), byte(Ireturn)}}
	b.Method(classfile.Static, "m", "([[II)I", b.Code(code, b.Attribute("LocalVariableTable", writer.U2(1, 0, 5, b.UTF8("rows"), b.UTF8("[[I"), 0))))
	f := classtest.Parse(t, b.Bytes())
	if got := NullMessage(f, &f.Methods[0], 3); got != `Cannot read the array length because "rows[<parameter2>]" is null` {
		t.Error(got)
	}
}

func TestNullMessageSurvivesUnverifiedCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	data := classtest.OpenLibrary(t).Class("java/util/ArrayDeque")
	for range 20 {
		f := classtest.Parse(t, slices.Clone(data))
		for _, m := range f.Methods {
			code := m.Code().Bytes
			classtest.Damage(random, code)
			for bci := -1; bci <= len(code); bci++ {
				if got := NullMessage(f, &m, bci); got != "" && !strings.HasPrefix(got, "Cannot ") {
					t.Fatal(got)
				}
			}
		}
	}
}
