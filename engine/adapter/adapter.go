// Package adapter writes the classes behind the usual lambdas, string concatenations and methods of records.
//
// The library would write them itself, but the first time it does, it runs some thousand methods that nothing
// else needs. Only call sites that are plainly right get an adapter here. All others are left to the library,
// which also reports what is wrong with them. Adapters are not verified, so types are checked before one is written.
package adapter

import (
	"slices"

	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

// Entry is the static method that the call site calls. No Java code can have the name, and reflection does not list it.
const Entry = "<entry>"

// maxSlots keeps a call site well within the limits on the arguments of methods and of handles.
const maxSlots = 100

// Adapter is a hidden nestmate for the class with the call site.
type Adapter struct {
	File []byte
	// Singleton says that Entry takes the class's only instance as a further argument.
	Singleton bool
}

// Site is an InvokeDynamic entry of a class's pool.
type Site struct {
	user             *classloader.Class
	name, descriptor string
	arguments        []uint16
	// Bootstrap is zero unless it is a static method of a class.
	Bootstrap Bootstrap
}

// SiteAt reads a call site.
func SiteAt(user *classloader.Class, index uint16) Site {
	pool := &user.File.Pool
	row, name, descriptor := pool.Dynamic(index)
	handle, arguments := user.File.Bootstrap(row)
	s := Site{user: user, name: name, descriptor: descriptor, arguments: arguments}
	if kind, member := pool.MethodHandle(handle); kind == classfile.RefInvokeStatic && pool.Tag(member) == classfile.TagMethodref {
		class, name, descriptor := pool.MemberRef(member)
		s.Bootstrap = Bootstrap{pool.ClassName(class), name, descriptor}
	}
	return s
}

// suits reports whether the site is of a modest size, in a class that others can name, and has arguments with these tags.
func (s Site) suits(tags ...classfile.Tag) bool {
	return !s.user.Hidden && classfile.ParameterSlots(s.descriptor) <= maxSlots &&
		slices.EqualFunc(s.arguments, tags, func(index uint16, tag classfile.Tag) bool { return s.user.File.Pool.Tag(index) == tag })
}

// Bootstrap is a static bootstrap method.
type Bootstrap struct{ class, name, descriptor string }

func bootstrap(class, name, arguments string) Bootstrap {
	const first = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
	return Bootstrap{class, name, first + arguments + ")Ljava/lang/invoke/CallSite;"}
}

// LambdaFactory links lambdas that are not serializable.
func LambdaFactory() Bootstrap {
	return bootstrap("java/lang/invoke/LambdaMetafactory", "metafactory",
		"Ljava/lang/invoke/MethodType;Ljava/lang/invoke/MethodHandle;Ljava/lang/invoke/MethodType;")
}

// ConcatFactory links concatenations.
func ConcatFactory() Bootstrap {
	return bootstrap("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", stringType+"["+objectType)
}

// AddTo adds a handle of the method to a pool.
func (b Bootstrap) AddTo(w *writer.Builder) uint16 {
	return w.StaticHandle(b.class, b.name, b.descriptor)
}

func newClass(name string) *writer.Builder {
	w := writer.NewClass(name, "java/lang/Object")
	w.Major, w.Flags = classfile.Java17, classfile.Final|classfile.Super|classfile.Synthetic
	return w
}

// annotated encodes one of the annotations that steer the compiler.
func annotated(w *writer.Builder, name string) []byte {
	return w.Attribute("RuntimeVisibleAnnotations", writer.U2(1, w.UTF8("Ljdk/internal/vm/annotation/"+name+";"), 0))
}
