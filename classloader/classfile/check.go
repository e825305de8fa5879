package classfile

import (
	"cmp"
	"fmt"
	"strings"
)

const maxArgumentSlots = 255

// checker makes the format checks of JVMS 4.8. It keeps the first fault and carries on,
// which is safe because no accessor trusts an index.
type checker struct {
	*File
	err            *FormatError
	bootstrapsUsed int // one more than the highest index that the pool names
}

func (c *checker) shownName() string { return cmp.Or(c.Name, "<Unknown>") }

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = refusal(ClassFormatError, "%s in class file %s", fmt.Sprintf(format, args...), c.shownName())
	}
}

func (c *checker) entry(i uint16, want Tag, role string) {
	if c.Pool.Tag(i) != want {
		c.fail("Invalid constant pool index %d for %s", i, role)
	}
}

func (c *checker) optionalEntry(i uint16, want Tag, role string) {
	if i != 0 {
		c.entry(i, want, role)
	}
}

// repeats adds key to seen and reports whether it was there.
func repeats[K comparable](seen map[K]struct{}, key K) bool {
	before := len(seen)
	seen[key] = struct{}{}
	return len(seen) == before
}

func (c *checker) checkClass() {
	if c.Flags.Has(Module) {
		c.err = refusal(NoClassDefFoundError, "%s is not a class because access_flag ACC_MODULE is set", c.shownName())
		return
	}
	for i := 1; i < c.Pool.Len(); i++ {
		c.checkConstant(uint16(i))
	}
	if !c.Flags.legalForClass(c.Major) {
		c.fail("Illegal class modifiers 0x%X", c.Flags)
	}
	c.checkAncestry()
	c.checkMembers(c.Fields, "field", c.checkField)
	c.checkMembers(c.Methods, "method", c.checkMethod)
	c.checkClassAttributes()
}

func (c *checker) checkAncestry() {
	c.entry(c.ThisIndex, TagClass, "this class")
	switch {
	case Dimensions(c.Name) > 0:
		c.fail("Bad class name")
	case c.Super == "" && c.Name != ObjectName:
		c.fail("Invalid superclass index 0")
	case Dimensions(c.Super) > 0:
		c.fail("Bad superclass name")
	case c.Flags.Has(Interface) && c.Super != ObjectName:
		c.fail("Interfaces must have java.lang.Object as superclass")
	}
	seen := map[string]struct{}{}
	for _, name := range c.Interfaces {
		if name == "" || Dimensions(name) > 0 {
			c.fail("Bad interface name")
		}
		if repeats(seen, name) {
			c.fail("Duplicate interface name %q", name)
		}
	}
}

func (c *checker) checkMembers(members []Member, kind string, check func(*Member)) {
	seen := make(map[[2]string]struct{}, len(members))
	for i := 0; i < len(members) && c.err == nil; i++ {
		m := &members[i]
		check(m)
		if repeats(seen, [2]string{m.Name, m.Descriptor}) {
			c.fail("Duplicate %s name %q with signature %q", kind, m.Name, m.Descriptor)
		}
	}
}

func (c *checker) checkFieldType(name, descriptor string) {
	if !validFieldName(name) {
		c.fail("Illegal field name %q", name)
	}
	if !ValidFieldDescriptor(descriptor) {
		c.fail("Field %q has illegal signature %q", name, descriptor)
	}
}

func (c *checker) checkMethodType(name, descriptor string) {
	if !validMethodName(name) {
		c.fail("Illegal method name %q", name)
	}
	if !ValidMethodDescriptor(descriptor) ||
		strings.HasPrefix(name, "<") && !strings.HasSuffix(descriptor, ")V") ||
		name == "<clinit>" && c.Major >= Java7 && descriptor != "()V" {
		c.fail("Method %q has illegal signature %q", name, descriptor)
	}
}

func (c *checker) checkField(m *Member) {
	if !m.Flags.legalForField(c.Flags, c.Major) {
		c.fail("Illegal field modifiers 0x%X", m.Flags)
	}
	c.checkFieldType(m.Name, m.Descriptor)
	c.checkAttributes(m.Attributes, func(name string, r Reader) (Reader, rule) {
		if name == "ConstantValue" && m.Flags.Has(Static) {
			c.checkConstantValue(r.U2(), m.Descriptor)
			return r, single
		}
		return c.checkMarker(name, r)
	})
}

func (c *checker) checkConstantValue(i uint16, descriptor string) {
	var want Tag
	switch descriptor {
	case "Z", "B", "C", "S", "I":
		want = TagInteger
	case "F":
		want = TagFloat
	case "J":
		want = TagLong
	case "D":
		want = TagDouble
	case "Ljava/lang/String;":
		want = TagString
	}
	if want == 0 || c.Pool.Tag(i) != want {
		c.fail("Inconsistent constant value type")
	}
}

func (c *checker) checkMethod(m *Member) {
	c.checkMethodType(m.Name, m.Descriptor)
	switch {
	case m.Name == "<clinit>":
		if !m.Flags.Has(Static) {
			c.fail("Method <clinit> is not static")
		}
	case m.Name == "<init>" && c.Flags.Has(Interface):
		c.fail("Interface cannot have a method named <init>")
	case !m.Flags.legalForMethod(m.Name, c.Flags, c.Major):
		c.fail("Method %s has illegal modifiers 0x%X", m.Name, m.Flags)
	}
	arguments := ParameterSlots(m.Descriptor)
	if !m.Flags.Has(Static) {
		arguments++
	}
	if arguments > maxArgumentSlots {
		c.fail("Too many arguments in method signature")
	}
	switch _, hasCode := m.Attributes.Find("Code"); {
	case hasCode && m.Flags.Has(Native|Abstract):
		c.fail("Code attribute in native or abstract methods")
	case !hasCode && !m.Flags.Has(Native|Abstract):
		c.fail("Absent Code attribute in method that is not native or abstract")
	}
	c.checkMethodAttributes(m, arguments)
}
