package adapter

import (
	"slices"
	"strconv"

	"actorjvm/classloader"
	"actorjvm/classloader/bytecode"
	"actorjvm/classloader/classfile"
	"actorjvm/classloader/classfile/writer"
)

// signature is a resolved method descriptor.
type signature struct {
	descriptor string
	parameters []*classloader.Class
	result     *classloader.Class
}

// lambda is a resolved site of LambdaFactory.
type lambda struct {
	// factory takes the captured values and gives the interface. The interface's method has the erased
	// signature, and is used with the actual one. That of the body includes any receiver.
	factory, erased, actual, body signature

	kind   classfile.RefKind
	holder *classloader.Class // as the handle names it
	method *classloader.Method
}

// Lambda gives the adapter of a site of LambdaFactory, or nil. It fails only if a class cannot be resolved.
func (s Site) Lambda(t classloader.Thread, className func() string) (*Adapter, error) {
	if !s.suits(classfile.TagMethodType, classfile.TagMethodHandle, classfile.TagMethodType) {
		return nil, nil
	}
	l, err := s.resolve(t)
	if err != nil || !l.isCallable(s.user) || !l.isImplementable(s) {
		return nil, err
	}
	name := className()
	w := newClass(name)
	w.Interfaces = []uint16{w.Class(l.factory.result.Name)}
	fields := l.writeConstructor(w, name)
	if !l.writeMethod(w, s.name, fields) {
		return nil, nil
	}
	l.writeEntry(w, name)
	return &Adapter{File: w.Bytes(), Singleton: len(fields) == 0}, nil
}

// resolve loads the classes that the library would. It leaves the method nil if there is none to use.
func (s Site) resolve(t classloader.Thread) (l lambda, err error) {
	pool := &s.user.File.Pool
	load := func(descriptor string) (class *classloader.Class) {
		if err == nil {
			class, err = s.user.ResolveType(t, descriptor)
		}
		return class
	}
	signatureOf := func(descriptor string) signature {
		parameters, result := classfile.SplitDescriptor(descriptor)
		resolved := signature{descriptor: descriptor, result: load(result)}
		for _, parameter := range parameters {
			resolved.parameters = append(resolved.parameters, load(parameter))
		}
		return resolved
	}
	kind, member := pool.MethodHandle(s.arguments[1])
	if l.kind = kind; kind < classfile.RefInvokeVirtual {
		return l, nil
	}
	holder, _, descriptor := pool.MemberRef(member)
	if l.factory, l.erased = signatureOf(s.descriptor), signatureOf(pool.MethodType(s.arguments[0])); err == nil {
		l.holder, err = s.user.ResolveClass(t, holder)
	}
	if l.body, l.actual = signatureOf(descriptor), signatureOf(pool.MethodType(s.arguments[2])); err != nil {
		return l, err
	}
	if _, method, unusable := s.user.ResolveMethod(t, member); unusable == nil {
		l.method = method
	}
	if kind == classfile.RefNewInvokeSpecial {
		l.body.result = l.holder
	} else if kind != classfile.RefInvokeStatic {
		l.body.parameters = slices.Insert(l.body.parameters, 0, l.holder)
	}
	return l, nil
}

// isCallable reports whether one instruction of the user's nestmate does what the handle would.
func (l *lambda) isCallable(user *classloader.Class) bool {
	m := l.method
	if m == nil || l.holder.IsArray() || m.IsPolymorphic() || m.Flags.Has(classfile.Protected) ||
		m.Annotated("Ljdk/internal/reflect/CallerSensitive;") || m.IsStatic() != (l.kind == classfile.RefInvokeStatic) {
		return false
	}
	return l.kind != classfile.RefInvokeSpecial || l.holder == user && m.Class == user && m.Flags.Has(classfile.Private)
}

// isImplementable checks all but the conversions of the interface method's arguments and result.
func (l *lambda) isImplementable(s Site) bool {
	face, captured := l.factory.result, l.factory.parameters
	if !face.IsInterface() || isSerializable(face) || s.name[0] == '<' || face.Super.DeclaredMethod(s.name, l.erased.descriptor) != nil ||
		classfile.ParameterSlots(l.erased.descriptor) > maxSlots || len(captured)+len(l.erased.parameters) != len(l.body.parameters) ||
		!slices.EqualFunc(l.actual.parameters, l.erased.parameters, fits) || !fits(l.actual.result, l.erased.result) {
		return false
	}
	hasReceiver := l.kind != classfile.RefInvokeStatic && l.kind != classfile.RefNewInvokeSpecial
	if hasReceiver && len(captured) == 0 && !isReference(l.actual.parameters[0]) {
		return false
	}
	for i, value := range captured {
		if wanted := l.body.parameters[i]; value != wanted && (i > 0 || !hasReceiver || !fits(value, wanted)) {
			return false
		}
	}
	return true
}

func isSerializable(face *classloader.Class) bool {
	return face.Name == "java/io/Serializable" || slices.ContainsFunc(face.Interfaces, isSerializable)
}

func fits(value, variable *classloader.Class) bool {
	return value == variable || isReference(value) && isReference(variable) && value.IsSubtypeOf(variable)
}

func (l *lambda) constructor() string {
	return l.factory.descriptor[:len(l.factory.descriptor)-len(l.factory.result.Descriptor())] + "V"
}

// writeConstructor also declares the fields, and gives the references to them.
func (l *lambda) writeConstructor(w *writer.Builder, class string) (fields []uint16) {
	c, slot := code{class: w}, 1
	c.op(bytecode.Aload0)
	c.call(bytecode.Invokespecial, "java/lang/Object", "<init>", "()V")
	for i, value := range l.factory.parameters {
		name := "arg$" + strconv.Itoa(i+1)
		w.Field(classfile.Private|classfile.Final, name, value.Descriptor())
		fields = append(fields, w.Ref(classfile.TagFieldref, class, name, value.Descriptor()))
		c.op(bytecode.Aload0)
		slot = c.load(value.Descriptor(), slot)
		c.op(bytecode.Putfield, fields[i])
	}
	c.leave("V")
	c.define(classfile.Private, "<init>", l.constructor(), 0)
	return fields
}

func (l *lambda) writeEntry(w *writer.Builder, class string) {
	c, descriptor := code{class: w}, l.factory.descriptor
	if len(l.factory.parameters) == 0 {
		descriptor = "(" + objectType + ")" + objectType
		c.loadAll(descriptor)
	} else {
		c.construct(class)
		c.loadAll(descriptor)
		c.call(bytecode.Invokespecial, class, "<init>", l.constructor())
	}
	c.leave(objectType)
	c.define(classfile.Static, Entry, descriptor, 0, annotated(w, "ForceInline"))
}

// writeMethod reports false if it lacks a conversion.
func (l *lambda) writeMethod(w *writer.Builder, name string, fields []uint16) bool {
	c, slot := code{class: w}, 1
	if l.kind == classfile.RefNewInvokeSpecial {
		c.construct(l.holder.Name)
	}
	for _, field := range fields {
		c.op(bytecode.Aload0)
		c.op(bytecode.Getfield, field)
	}
	for i, erased := range l.erased.parameters {
		slot = c.load(erased.Descriptor(), slot)
		if c.cast(erased, l.actual.parameters[i]); !c.convert(l.actual.parameters[i], l.body.parameters[len(fields)+i]) {
			return false
		}
	}
	l.writeCall(&c)
	switch result := l.body.result; {
	case l.erased.result.Primitive == 'V': // returning drops any value
	case isReference(result) && isReference(l.erased.result):
		c.cast(result, l.erased.result)
	case !c.convert(result, l.actual.result):
		return false
	}
	c.leave(l.erased.result.Descriptor())
	c.define(classfile.Public, name, l.erased.descriptor, classfile.ParameterSlots(l.method.Descriptor))
	return true
}

func (l *lambda) writeCall(c *code) {
	tag := classfile.TagMethodref
	if l.holder.IsInterface() {
		tag = classfile.TagInterfaceMethodref
	}
	method := c.class.Ref(tag, l.holder.Name, l.method.Name, l.method.Descriptor)
	switch {
	case l.kind == classfile.RefInvokeStatic:
		c.op(bytecode.Invokestatic, method)
	case l.kind == classfile.RefNewInvokeSpecial:
		c.op(bytecode.Invokespecial, method)
	case l.holder.IsInterface():
		c.op(bytecode.Invokeinterface, method, uint16(1+classfile.ParameterSlots(l.method.Descriptor))<<8)
	default:
		c.op(bytecode.Invokevirtual, method)
	}
}
