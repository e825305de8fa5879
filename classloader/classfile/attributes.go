package classfile

import "iter"

// Attributes is a view of a table of attributes. The zero value is empty.
type Attributes struct {
	pool *Pool
	data []byte
}

// firstVersion is the version that introduced an attribute. In older files the name has no meaning (JVMS 4.7).
func firstVersion(attribute string) uint16 {
	switch attribute {
	case "Signature", "EnclosingMethod", "LocalVariableTypeTable", "AnnotationDefault",
		"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations",
		"RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations",
		"RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
		return Java5
	case "StackMapTable":
		return Java6
	case "BootstrapMethods":
		return Java7
	case "NestHost", "NestMembers":
		return Java11
	case "Record":
		return Java16
	case "PermittedSubclasses":
		return Java17
	}
	return 0
}

// all yields the pool index of each attribute's name, and its contents.
func (a Attributes) all() iter.Seq2[uint16, []byte] {
	return func(yield func(uint16, []byte) bool) {
		for r := NewReader(a.data); r.left() > 0; {
			if !yield(r.U2(), r.bytes(int(r.u4()))) {
				return
			}
		}
	}
}

// Find gives the contents of the first attribute of that name, unless the file is too old to have one.
func (a Attributes) Find(name string) ([]byte, bool) {
	for index, body := range a.all() {
		if a.pool.UTF8(index) == name && a.pool.major >= firstVersion(name) {
			return body, true
		}
	}
	return nil, false
}

// open reads an attribute. An absent one reads as zeros.
func (a Attributes) open(name string) (Reader, bool) {
	body, ok := a.Find(name)
	return NewReader(body), ok
}

func (a Attributes) index(name string) uint16 {
	r, _ := a.open(name)
	return r.U2()
}

func (a Attributes) indices(name string) ([]uint16, bool) {
	r, ok := a.open(name)
	return r.indices(), ok
}

func (a Attributes) text(name string) string {
	if i := a.index(name); i != 0 {
		return a.pool.UTF8(i)
	}
	return ""
}

// Signature is the generic signature, or "".
func (a Attributes) Signature() string { return a.text("Signature") }

// ConstantValue is the pool index of a static field's initial value, or 0.
func (m *Member) ConstantValue() uint16 {
	if !m.Flags.Has(Static) {
		return 0
	}
	return m.Attributes.index("ConstantValue")
}

// Exceptions lists the pool indices of the classes in a method's throws clause.
func (m *Member) Exceptions() []uint16 {
	classes, _ := m.Attributes.indices("Exceptions")
	return classes
}

// SourceFile is the name of the source file, or "".
func (f *File) SourceFile() string { return f.Attributes.text("SourceFile") }

// NestHost is the pool index of the nest's host, or 0.
func (f *File) NestHost() uint16 { return f.Attributes.index("NestHost") }

// NestMembers lists the pool indices of the classes that this one hosts.
func (f *File) NestMembers() []uint16 {
	classes, _ := f.Attributes.indices("NestMembers")
	return classes
}

// PermittedSubclasses lists pool indices, and reports whether the class is sealed.
func (f *File) PermittedSubclasses() ([]uint16, bool) {
	return f.Attributes.indices("PermittedSubclasses")
}

// InnerClass is a row of the InnerClasses attribute. Outer and Name may be 0.
type InnerClass struct {
	Inner, Outer, Name uint16
	Flags              Flags
}

// InnerClasses lists the nested classes that the file mentions.
func (f *File) InnerClasses() []InnerClass {
	r, _ := f.Attributes.open("InnerClasses")
	return f.readInnerClasses(&r)
}

func (f *File) readInnerClasses(r *Reader) []InnerClass {
	rows := make([]InnerClass, r.count(8))
	for i := range rows {
		rows[i] = InnerClass{r.U2(), r.U2(), r.U2(), Flags(r.U2()).ofClass(classFlags|visibility|Static, f.Major)}
	}
	return rows
}

// EnclosingMethod places a local or anonymous class. Outside a method nameAndType is 0.
func (f *File) EnclosingMethod() (class, nameAndType uint16, ok bool) {
	r, ok := f.Attributes.open("EnclosingMethod")
	return r.U2(), r.U2(), ok
}

// RecordComponents lists the components, and reports whether the file has a Record attribute.
func (f *File) RecordComponents() ([]Member, bool) {
	r, ok := f.Attributes.open("Record")
	return f.readComponents(&r), ok
}

func (f *File) readComponents(r *Reader) []Member {
	components := make([]Member, r.count(6))
	for i := range components {
		components[i] = f.readMember(r, 0)
	}
	return components
}

type bootstrap struct {
	handle uint16
	args   []uint16
}

// Bootstrap gives the pool indices of bootstrap method i and of its arguments. The slice is shared.
func (f *File) Bootstrap(i uint16) (handle uint16, args []uint16) {
	table := f.bootstraps.Load()
	if table == nil {
		r, _ := f.Attributes.open("BootstrapMethods")
		table = new(readBootstraps(&r))
		f.bootstraps.Store(table)
	}
	if int(i) >= len(*table) {
		return 0, nil
	}
	return (*table)[i].handle, (*table)[i].args
}

func readBootstraps(r *Reader) []bootstrap {
	table := make([]bootstrap, r.count(4))
	for i := range table {
		table[i] = bootstrap{r.U2(), r.indices()}
	}
	return table
}
