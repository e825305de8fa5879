package classfile

import (
	"cmp"
	"math"
)

const (
	magic        = 0xCAFEBABE
	previewMinor = math.MaxUint16
)

// Options say how far a class file is trusted and which versions are known.
type Options struct {
	Trusted  bool   // from the JDK's image: skip the format checks
	MaxMajor uint16 // 0 means Java25
	Preview  bool   // accept the preview features of MaxMajor
}

// Parse reads a class file and, unless it is trusted, makes the format checks of JVMS 4.8.
// Its error is a *FormatError.
func Parse(data []byte, o Options) (*File, error) {
	c := checker{File: new(File)}
	r := NewReader(data)
	found := r.u4()
	c.Minor, c.Major = r.U2(), r.U2()
	if r.short {
		return nil, truncated()
	}
	if found != magic {
		c.fail("Incompatible magic value %d", found)
		return nil, c.err
	}
	c.readPool(&r)
	if c.err == nil {
		c.readBody(&r, o.Trusted)
	}
	// The version is judged after reading so that the message can name the class, but it outranks other faults.
	if err := c.checkVersion(o); err != nil {
		return nil, err
	}
	if r.short {
		return nil, truncated()
	}
	if !r.Done() {
		c.fail("Extra bytes at the end")
	}
	if !o.Trusted && c.err == nil {
		c.checkClass()
	}
	if c.err != nil {
		return nil, c.err
	}
	return c.File, nil
}

func truncated() error { return refusal(ClassFormatError, "Truncated class file") }

func (c *checker) readPool(r *Reader) {
	offsets := make([]uint32, r.count(3))
	for i := 1; i < len(offsets); i++ {
		offsets[i] = uint32(r.at)
		switch tag := Tag(r.U1()); tag {
		case TagUTF8:
			r.bytes(int(r.U2()))
		case TagClass, TagString, TagMethodType, TagModule, TagPackage:
			r.bytes(2)
		case TagMethodHandle:
			r.bytes(3)
		case TagInteger, TagFloat, TagFieldref, TagMethodref, TagInterfaceMethodref, TagNameAndType, TagDynamic, TagInvokeDynamic:
			r.bytes(4)
		case TagLong, TagDouble:
			r.bytes(8)
			if i++; i == len(offsets) {
				c.fail("Invalid constant pool entry %d", i-1)
			}
		default:
			c.fail("Unknown constant tag %d", tag)
			return
		}
	}
	if !r.short {
		c.Pool = Pool{data: r.data, offsets: offsets, major: c.Major}
	}
}

func (c *checker) readBody(r *Reader, trusted bool) {
	c.Flags = Flags(r.U2()).ofClass(classFlags, c.Major)
	c.ThisIndex = r.U2()
	c.Name = c.Pool.ClassName(c.ThisIndex)
	if super := r.U2(); super != 0 {
		c.Super = c.Pool.ClassName(super)
		if !trusted {
			c.entry(super, TagClass, "superclass")
		}
	}
	c.Interfaces = make([]string, r.count(2))
	for i := range c.Interfaces {
		c.Interfaces[i] = c.Pool.ClassName(r.U2())
	}
	c.Fields = c.readMembers(r)
	for i := range c.Fields {
		c.Fields[i].Flags &= fieldFlags
	}
	c.Methods = c.readMembers(r)
	for i := range c.Methods {
		m := &c.Methods[i]
		m.Flags = m.Flags.ofMethod(m.Name, c.Major)
	}
	c.Attributes = r.attributes(&c.Pool)
}

func (f *File) readMembers(r *Reader) []Member {
	members := make([]Member, r.count(8))
	for i := range members {
		members[i] = f.readMember(r, Flags(r.U2()))
	}
	return members
}

func (f *File) readMember(r *Reader, flags Flags) Member {
	return Member{Flags: flags, Name: f.Pool.UTF8(r.U2()), Descriptor: f.Pool.UTF8(r.U2()), Attributes: r.attributes(&f.Pool)}
}

func (c *checker) checkVersion(o Options) error {
	newest := cmp.Or(o.MaxMajor, Java25)
	refuse := func(format string) error {
		return refusal(UnsupportedClassVersionError, format, c.shownName(), c.Major, c.Minor, newest)
	}
	switch {
	case c.Major < Java1:
		return refuse("%[1]s (class file version %[2]d.%[3]d) was compiled with an invalid major version")
	case c.Major > newest:
		return refuse("%s has been compiled by a more recent version of the Java Runtime (class file version %d.%d), " +
			"this version of the Java Runtime only recognizes class file versions up to %d.0")
	case c.Major < Java12 || c.Minor == 0:
		return nil
	case c.Minor != previewMinor:
		return refuse("%[1]s (class file version %[2]d.%[3]d) was compiled with an invalid non-zero minor version")
	case c.Major != newest:
		return refuse("%s (class file version %d.%d) was compiled with preview features that are unsupported. " +
			"This version of the Java Runtime only recognizes preview features for class file version %d.65535")
	case !o.Preview:
		return refuse("Preview features are not enabled for %[1]s (class file version %[2]d.%[3]d). Try running with '--enable-preview'")
	}
	return nil
}
