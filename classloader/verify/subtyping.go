package verify

import (
	"iter"
	"slices"

	"actorjvm/classloader/classfile"
)

// load gives the class of a non-array reference type, or nil after a fault.
func (v *verifier) load(t vtype) Type {
	entry := &v.names.entries[t.id]
	if entry.loaded == nil && v.err == nil {
		loaded, err := v.hierarchy.Lookup(entry.name)
		if err != nil {
			v.err = err
			return nil
		}
		entry.loaded = loaded
	}
	return entry.loaded
}

// lineage yields a class and its superclasses.
func (v *verifier) lineage(class Type) iter.Seq[Type] {
	return func(yield func(Type) bool) {
		for class != nil && v.spend(8) && yield(class) {
			class = class.Super()
		}
	}
}

// extends compares classes, not names: a superclass may come from another loader that means something else by its name.
func (v *verifier) extends(class, ancestor Type) bool {
	for c := range v.lineage(class) {
		if c == ancestor {
			return true
		}
	}
	return false
}

func (v *verifier) assignable(from, to vtype) bool {
	switch {
	case from == to || to.kind == top:
		return true
	case to.kind != reference || !from.isInitialized():
		return false
	case from.kind == null:
		return true
	case to.id < objectID || from.objectDimensions() < to.dimensions:
		return false
	case to.id == objectID:
		return true
	}
	target := v.load(to)
	switch {
	case target == nil:
		return false
	case from.dimensions > to.dimensions && v.inferring:
		return target.IsInterface() // JVMS 4.10.2.2 leaves all interfaces to run time
	case from.dimensions > to.dimensions:
		return v.nameOf(to) == "java/lang/Cloneable" || v.nameOf(to) == "java/io/Serializable"
	}
	return target.IsInterface() || v.extends(v.load(from), target)
}

// join is the least type to which both can be assigned.
func (v *verifier) join(a, b vtype) vtype {
	switch {
	case a == b:
		return a
	case !a.isInitialized() || !b.isInitialized():
		return vtype{}
	case a.kind == null:
		return b
	case b.kind == null:
		return a
	case a.dimensions != b.dimensions || a.id <= objectID || b.id <= objectID:
		return objectArray(min(a.objectDimensions(), b.objectDimensions()))
	}
	first := v.load(a)
	if first == nil || first.IsInterface() {
		return objectArray(a.dimensions) // whatever the other is, and it may be missing
	}
	other := v.load(b)
	for class := range v.lineage(first) {
		if v.extends(other, class) && v.spend(len(v.names.entries)/8) {
			return vtype{reference, a.dimensions, v.names.idOf(class)}
		}
	}
	return objectArray(a.dimensions)
}

// checkProtected applies JVMS 4.10.1.8: a protected member that is inherited from another package
// may be used only on instances of the current class.
func (v *verifier) checkProtected(m member, receiver vtype) {
	if receiver == v.this || receiver.kind == null || m.owner == v.this || m.owner.isArray() || !v.inheritsProtected(m) {
		return
	}
	if receiver.isArray() && m.owner == object() && m.name == "clone" {
		return // an array's clone is public
	}
	if receiver == object() || !v.assignable(receiver, v.this) {
		v.mismatch("Bad access to protected data", receiver, v.this)
	}
}

func (v *verifier) inheritsProtected(m member) bool {
	var owner Type
	for class := range v.lineage(v.load(v.this)) {
		if owner == nil && class.Name() == v.nameOf(m.owner) && class == v.load(m.owner) {
			owner = class
		}
		if owner == nil {
			continue
		}
		if flags, ok := class.Declares(m.name, m.descriptor); ok {
			return flags.Has(classfile.Protected) && !class.SamePackage()
		}
	}
	return false
}

// checkSpecialOwner limits invokespecial to this class, its superclasses and its direct interfaces.
func (v *verifier) checkSpecialOwner(owner vtype) {
	name := v.nameOf(owner)
	switch {
	case !v.spend(len(v.file.Interfaces)):
	case owner == v.this || !owner.isArray() && (name == v.file.Super || slices.Contains(v.file.Interfaces, name)):
	case !v.assignable(v.this, owner):
		v.fail("Bad invokespecial instruction: current class isn't assignable to reference class.")
	case v.pool.Tag(uint16(v.in.Index)) == classfile.TagInterfaceMethodref:
		v.fail("Bad invokespecial instruction: interface method reference is in an indirect superinterface.")
	}
}
