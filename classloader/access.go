package classloader

import (
	"actorjvm/classloader/classfile"
)

// InPackageOf reports whether two classes share a run-time package.
func (c *Class) InPackageOf(other *Class) bool {
	return c.Loader == other.Loader && c.Package() == other.Package()
}

// CanSee reports whether a class is accessible to c (JVMS 5.4.4).
func (c *Class) CanSee(target *Class) bool {
	target = target.Innermost()
	if c.skipsChecks || target.Primitive != 0 || c.InPackageOf(target) {
		return true
	}
	if !target.Flags.Has(classfile.Public) {
		return false
	}
	module := c.Module()
	if p := target.Loader.Package(target.Package()); p != nil && !p.isExportedTo(module) {
		return false
	}
	return module.Reads(target.Module())
}

// CheckSees is CanSee with the error to throw.
func (c *Class) CheckSees(target *Class) error {
	if c.fromImage || c.CanSee(target) {
		return nil
	}
	target = target.Innermost()
	from, to := c.Module(), target.Module()
	switch {
	case !target.Flags.Has(classfile.Public):
		return Throw("IllegalAccessError", "failed to access class %s from class %s (%s)", target, c, Relate(target, c))
	case !from.Reads(to):
		return Throw("IllegalAccessError", "class %s (in %s) cannot access class %s (in %s) because %s does not read %s",
			c, from, target, to, from, to)
	default:
		return Throw("IllegalAccessError", "class %s (in %s) cannot access class %s (in %s) because %s does not export %s to %s",
			c, from, target, to, to, Dotted(target.Package()), from)
	}
}

// canUse reports whether c may use a member that holder declares, named through class named.
func (c *Class) canUse(t Thread, named, holder *Class, flags classfile.Flags) (bool, error) {
	switch {
	case flags.Has(classfile.Public) || c == holder || c.skipsChecks || c.fromImage:
		return true, nil
	case flags.Has(classfile.Private):
		return c.IsNestmateOf(t, holder)
	case c.InPackageOf(holder):
		return true, nil
	case flags.Has(classfile.Protected):
		return c.IsSubclassOf(holder) && (flags.Has(classfile.Static) || c.IsSubclassOf(named) || named.IsSubclassOf(c)), nil
	}
	return false, nil
}

func accessWord(flags classfile.Flags) string {
	switch {
	case flags.Has(classfile.Private):
		return "private "
	case flags.Has(classfile.Protected):
		return "protected "
	}
	return ""
}
