package classloader

import (
	"fmt"
	"strings"

	"actorjvm/classloader/classfile"
)

// Dotted turns an internal name into a binary name.
func Dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

// Slashed turns a binary name into an internal name.
func Slashed(name string) string { return strings.ReplaceAll(name, ".", "/") }

// Descriptor is the field descriptor of c.
func (c *Class) Descriptor() string {
	switch {
	case c.Primitive != 0:
		return string(c.Primitive)
	case c.IsArray():
		return c.Name
	default:
		return "L" + c.Name + ";"
	}
}

// JavaName is what Class.getName returns.
func (c *Class) JavaName() string {
	name := Dotted(c.Name)
	if c.Innermost().Hidden {
		at := strings.LastIndexByte(name, hiddenMark)
		return name[:at] + "/" + name[at+1:]
	}
	return name
}

func (c *Class) String() string { return c.JavaName() }

// Package is the internal name of c's package.
func (c *Class) Package() string { return PackageOf(c.Innermost().Name) }

// Unqualified is an internal class name without its package.
func Unqualified(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// PackageOf is the package part of an internal class name.
func PackageOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// hiddenMark joins a hidden class's name to its unique suffix. Java code sees a slash there.
const hiddenMark = '+'

// Whereabouts names c's module and loader, for error messages.
func (c *Class) Whereabouts() string {
	return fmt.Sprintf("%s is in %s of loader %s", c, c.Module(), c.Loader.Name)
}

// Relate names the modules and loaders of two classes, for error messages.
func Relate(a, b *Class) string {
	if a.Module() == b.Module() {
		return fmt.Sprintf("%s and %s are in %s of loader %s", a, b, a.Module(), a.Loader.Name)
	}
	return a.Whereabouts() + "; " + b.Whereabouts()
}

func (c *Class) sort() string {
	switch {
	case c.IsInterface():
		return "interface"
	case c.Flags.Has(classfile.Abstract):
		return "abstract class"
	default:
		return "class"
	}
}
