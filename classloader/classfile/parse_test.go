package classfile_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/classtest"
	"actorjvm/classloader/classfile/writer"
)

type builder = writer.Builder

func u2(values ...uint16) []byte { return writer.U2(values...) }

func returning(b *builder, attributes ...[]byte) []byte {
	return b.Code(Code{MaxLocals: 1, Bytes: []byte{0, 0, 0xb1}}, attributes...)
}

func wantRefusal(t *testing.T, err error, class, message string) {
	t.Helper()
	if refusal, ok := errors.AsType[*FormatError](err); !ok || refusal.Class != class || !strings.Contains(refusal.Message, message) {
		t.Errorf("got %v, want %s: %s", err, class, message)
	}
}

func TestFormatChecks(t *testing.T) {
	attach := func(b *builder, name string, contents ...uint16) {
		b.Attributes = append(b.Attributes, b.Attribute(name, u2(contents...)))
	}
	for message, spoil := range map[string]func(b *builder){
		"Unknown constant tag 99":        func(b *builder) { b.Constant(99) },
		"Unknown constant tag 19":        func(b *builder) { b.Constant(TagModule, 0, 1) },
		"does not support constant tag":  func(b *builder) { b.Major = Java6; b.Constant(TagMethodType, u2(b.UTF8("()V"))...) },
		"Illegal UTF8":                   func(b *builder) { b.UTF8("\xc1\x81") },
		`Illegal class name "a//b"`:      func(b *builder) { b.Class("a//b") },
		"index 999 for a string":         func(b *builder) { b.Constant(TagString, u2(999)...) },
		"Bad method name":                func(b *builder) { b.Ref(TagMethodref, "A", "<clinit>", "()V") },
		`"<init>" has illegal signature`: func(b *builder) { b.Ref(TagMethodref, "A", "<init>", "()I") },
		`"f" has illegal signature`:      func(b *builder) { b.Ref(TagFieldref, "A", "f", "()I") },
		"Bad method handle kind":         func(b *builder) { b.Constant(TagMethodHandle, 10, 0, 1) },
		"Missing BootstrapMethods":       func(b *builder) { b.Constant(TagInvokeDynamic, u2(0, b.NameAndType("m", "()V"))...) },
		"Illegal class modifiers":        func(b *builder) { b.Flags |= Final | Abstract },
		"Invalid superclass":             func(b *builder) { b.Super = 0 },
		"Bad superclass name":            func(b *builder) { b.Super = b.Class("[I") },
		"Duplicate interface":            func(b *builder) { b.Interfaces = []uint16{b.Class("I"), b.Class("I")} },
		"Duplicate field":                func(b *builder) { b.Field(0, "f", "I"); b.Field(0, "f", "I") },
		"Illegal field modifiers":        func(b *builder) { b.Field(Final|Volatile, "f", "I") },
		"Inconsistent constant value":    func(b *builder) { b.Field(Static, "f", "I", b.Attribute("ConstantValue", u2(1))) },
		"Absent Code":                    func(b *builder) { b.Method(0, "m", "()V") },
		"Code attribute in native":       func(b *builder) { b.Method(Native, "m", "()V", returning(b)) },
		"Multiple 'Code'":                func(b *builder) { b.Method(0, "m", "()V", returning(b), returning(b)) },
		"has illegal modifiers":          func(b *builder) { b.Method(Abstract|Private, "m", "()V") },
		"<clinit> is not static":         func(b *builder) { b.Method(0, "<clinit>", "()V", returning(b)) },
		"Arguments can't fit":            func(b *builder) { b.Method(0, "m", "(I)V", returning(b)) },
		"Too many arguments":             func(b *builder) { b.Method(Native, "m", "("+strings.Repeat("I", 255)+")V") },
		"Invalid method Code length":     func(b *builder) { b.Method(Static, "m", "()V", b.Code(Code{})) },
		"Invalid pc in LineNumberTable":  func(b *builder) { b.Method(0, "m", "()V", returning(b, b.Attribute("LineNumberTable", u2(1, 3, 7)))) },
		"Wrong SourceFile attribute":     func(b *builder) { attach(b, "SourceFile", 1, 1) },
		"both outer and inner":           func(b *builder) { attach(b, "InnerClasses", 1, b.This, b.This, 0, 0) },
		"Conflicting NestHost":           func(b *builder) { attach(b, "NestHost", b.Super); attach(b, "NestMembers", 0) },
		"in final class":                 func(b *builder) { b.Flags |= Final; attach(b, "PermittedSubclasses", 0) },
	} {
		b := writer.NewClass("A", ObjectName)
		b.Major = Java17
		spoil(b)
		_, err := Parse(b.Bytes(), Options{})
		wantRefusal(t, err, ClassFormatError, message)
	}
}

func TestOutline(t *testing.T) {
	library := classtest.OpenLibrary(t)
	data := library.Class("java/lang/Boolean")
	for _, trusted := range []bool{false, true} {
		for n := range data {
			_, err := Parse(data[:n], Options{Trusted: trusted})
			wantRefusal(t, err, ClassFormatError, "Truncated class file")
		}
	}
	_, err := Parse(slices.Concat(data, []byte{0}), Options{})
	wantRefusal(t, err, ClassFormatError, "Extra bytes")
	_, err = Parse(data[1:], Options{})
	wantRefusal(t, err, ClassFormatError, "Incompatible magic")
	module, _ := library.Find("java.base", "module-info.class")
	_, err = Parse(module, Options{})
	wantRefusal(t, err, NoClassDefFoundError, "ACC_MODULE")
}

func TestVersions(t *testing.T) {
	for _, c := range []struct {
		major, minor uint16
		preview      bool
		message      string
	}{
		{45, 3, false, ""}, {55, 9, false, ""}, {61, 0, false, ""}, {61, 65535, true, ""},
		{44, 0, false, "A (class file version 44.0) was compiled with an invalid major version"},
		{62, 0, false, "(class file version 62.0), this version of the Java Runtime only recognizes class file versions up to 61.0"},
		{61, 1, false, "invalid non-zero minor version"},
		{60, 65535, true, "preview features that are unsupported"},
		{61, 65535, false, "Preview features are not enabled for A"},
	} {
		b := writer.NewClass("A", ObjectName)
		b.Major, b.Minor = c.major, c.minor
		if _, err := Parse(b.Bytes(), Options{MaxMajor: Java17, Preview: c.preview}); c.message != "" {
			wantRefusal(t, err, UnsupportedClassVersionError, c.message)
			if strings.Contains(err.Error(), "%!") {
				t.Error(err)
			}
		} else if err != nil {
			t.Error(err)
		}
	}
}

// checkParse asserts that no accessor panics, and that an accepted file's own indices lead somewhere.
func checkParse(t *testing.T, data []byte) {
	if f, err := Parse(data, Options{Trusted: true}); err == nil {
		danglingIndex(f)
	}
	f, err := Parse(data, Options{})
	if _, isRefusal := errors.AsType[*FormatError](err); err != nil && !isRefusal {
		t.Fatalf("unexpected kind of error: %v", err)
	}
	if err == nil && danglingIndex(f) {
		t.Fatalf("accepted with a dangling index: %x", data)
	}
}

func danglingIndex(f *File) bool {
	permitted, _ := f.PermittedSubclasses()
	classes := append(f.NestMembers(), permitted...)
	for _, inner := range f.InnerClasses() {
		classes = append(classes, inner.Inner)
	}
	if class, _, ok := f.EnclosingMethod(); ok {
		classes = append(classes, class)
	}
	components, _ := f.RecordComponents()
	texts := []string{f.Name}
	for _, m := range slices.Concat(f.Methods, f.Fields, components) {
		texts = append(texts, m.Name, m.Descriptor)
		m.Attributes.HasAnnotation("LA;")
		Shape(m.Descriptor)
	}
	for _, m := range f.Methods {
		classes = append(classes, m.Exceptions()...)
		if code := m.Code(); code != nil {
			code.Line(1)
			code.LocalName(1, 1)
		}
	}
	for i := range uint16(f.Pool.Len()) {
		f.Pool.Bits(i)
		member := i
		switch f.Pool.Tag(i) {
		case TagDynamic, TagInvokeDynamic:
			bootstrap, _, _ := f.Pool.Dynamic(i)
			member, _ = f.Bootstrap(bootstrap)
			fallthrough
		case TagMethodHandle:
			_, member = f.Pool.MethodHandle(member)
			fallthrough
		case TagFieldref, TagMethodref, TagInterfaceMethodref:
			class, name, descriptor := f.Pool.MemberRef(member)
			classes, texts = append(classes, class), append(texts, name, descriptor)
		}
	}
	return slices.Contains(texts, "") || slices.ContainsFunc(classes, func(i uint16) bool { return f.Pool.ClassName(i) == "" })
}

func seeds(t testing.TB) (files [][]byte) {
	library := classtest.OpenLibrary(t)
	for _, name := range []string{"java/lang/Boolean", "java/util/function/Function", "java/lang/constant/ConstantDesc", "java/util/Collections$1", "jdk/net/UnixDomainPrincipal"} {
		files = append(files, slices.Clone(library.Class(name)))
	}
	return files
}

func TestDamagedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, seed := range seeds(t) {
		for range 3000 {
			data := slices.Clone(seed)
			classtest.Damage(random, data)
			checkParse(t, data)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed)
	}
	f.Fuzz(checkParse)
}

func BenchmarkParse(b *testing.B) {
	data := classtest.OpenLibrary(b).Class("java/lang/String")
	for name, options := range map[string]Options{"trusted": {Trusted: true}, "checked": {}} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(data, options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
