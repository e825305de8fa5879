package classfile

// Flags are access flags. Some bits mean different things on classes, fields and methods.
type Flags uint16

// The flags of JVMS 4.1, 4.5 and 4.6.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Synchronized Flags = 0x0020
	Super        Flags = 0x0020
	Volatile     Flags = 0x0040
	Bridge       Flags = 0x0040
	Transient    Flags = 0x0080
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
	Module       Flags = 0x8000
)

// Bits without a meaning are dropped while parsing, as the JVMS says to ignore them.
const (
	visibility  = Public | Private | Protected
	classFlags  = Public | Final | Super | Interface | Abstract | Synthetic | Annotation | Enum
	fieldFlags  = visibility | Static | Final | Volatile | Transient | Synthetic | Enum
	methodFlags = visibility | Static | Final | Synchronized | Bridge | Varargs | Native | Abstract | Strict | Synthetic
)

// Has reports whether at least one of the given flags is set.
func (f Flags) Has(anyOf Flags) bool { return f&anyOf != 0 }

func (f Flags) ofClass(meaningful Flags, major uint16) Flags {
	if major >= Java9 {
		meaningful |= Module
	}
	if f.Has(Interface) && major < Java6 {
		f |= Abstract // old compilers left it out
	}
	return f & meaningful
}

func (f Flags) ofMethod(name string, major uint16) Flags {
	switch {
	case name != "<clinit>":
		return f & methodFlags
	case major < Java7:
		return Static
	}
	return f & Static
}

func (f Flags) oneVisibility() bool {
	v := f & visibility
	return v&(v-1) == 0
}

// since is f for a class file of version first or later, and nothing for an older one.
func (f Flags) since(first, major uint16) Flags {
	if major < first {
		return 0
	}
	return f
}

func (f Flags) legalForClass(major uint16) bool {
	switch {
	case f.Has(Module):
		return false
	case f.Has(Interface):
		return f.Has(Abstract) && !f.Has(Final|(Super|Enum).since(Java5, major))
	}
	return f&(Abstract|Final) != Abstract|Final && !f.Has(Annotation.since(Java5, major))
}

func (f Flags) legalForField(class Flags, major uint16) bool {
	if class.Has(Interface) {
		return f&^(Synthetic|Enum) == Public|Static|Final && !f.Has(Enum.since(Java5, major))
	}
	return f.oneVisibility() && f&(Final|Volatile) != Final|Volatile
}

func (f Flags) legalForMethod(name string, class Flags, major uint16) bool {
	needsBody := Final | Native | Private | Static | (Synchronized|Strict).since(Java5, major)&^Strict.since(Java17, major)
	switch {
	case !f.oneVisibility(), f.Has(Abstract) && f.Has(needsBody):
		return false
	case class.Has(Interface) && major >= Java8:
		return f.Has(Public|Private) && !f.Has(Native|Final|Synchronized)
	case class.Has(Interface):
		return f.Has(Public) && f.Has(Abstract)
	case name == "<init>":
		return !f.Has(Static | Final | Synchronized | Native | Abstract | Bridge.since(Java5, major))
	}
	return true
}
