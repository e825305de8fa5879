package reflection

import (
	"actorjvm/classloader"
	"actorjvm/classloader/classfile"
	"actorjvm/engine/lang/build"
	"actorjvm/engine/vm"
	"actorjvm/heap"
)

const (
	annotations     = "RuntimeVisibleAnnotations"
	typeAnnotations = "RuntimeVisibleTypeAnnotations"
)

func raw(attributes classfile.Attributes, name string) build.Maker {
	data, _ := attributes.Find(name)
	return build.Bytes(data)
}

func slotOf(t *vm.Thread, member heap.Ref) (*class, int32) {
	return t.VM.Reflected(vm.Field[heap.Ref](t, member, "clazz")), vm.Field[int32](t, member, "slot")
}

// FieldOf is the field that a java.lang.reflect.Field stands for. It is no safepoint.
func FieldOf(t *vm.Thread, field heap.Ref) *classloader.Field {
	c, slot := slotOf(t, field)
	return &c.Fields[slot]
}

// MethodOf is the method that a Method or a Constructor stands for. It is no safepoint.
func MethodOf(t *vm.Thread, executable heap.Ref) *classloader.Method {
	c, slot := slotOf(t, executable)
	return &c.Methods[slot]
}

// IsTrustedFinal reports whether not even reflection may change a field.
func IsTrustedFinal(f *classloader.Field) bool {
	return f.Flags.Has(classfile.Final) && (f.IsStatic() || f.Class.Hidden || f.Class.IsRecord())
}

// common is what fields, methods and constructors have alike.
func common(c *class, m *classfile.Member, slot int, more ...build.Field) []build.Field {
	return append(more,
		build.Value("clazz", c.Mirror),
		build.Value("slot", int32(slot)),
		build.Value("modifiers", int32(m.Flags)),
		build.Made("signature", build.Symbol(m.Attributes.Signature())),
		build.Made("annotations", raw(m.Attributes, annotations)))
}

func newField(c *class, slot int) build.Maker {
	f := &c.Fields[slot]
	return build.Object("java/lang/reflect/Field", common(c, f.Member, slot,
		build.Made("name", build.Symbol(f.Name)),
		build.Made("type", build.Type(c, f.Descriptor)),
		build.Value("trustedFinal", IsTrustedFinal(f)))...)
}

func newExecutable(m *classloader.Method) build.Maker {
	c := m.Class
	params, result := classfile.SplitDescriptor(m.Descriptor)
	fields := common(c, m.Member, int(m.ID-c.Methods[0].ID),
		build.Made("parameterTypes", build.Classes(params, func(p string) build.Maker { return build.Type(c, p) })),
		build.Made("exceptionTypes", poolClasses(c, m.Exceptions())),
		build.Made("parameterAnnotations", raw(m.Attributes, "RuntimeVisibleParameterAnnotations")))
	if m.Name == "<init>" {
		return build.Object("java/lang/reflect/Constructor", fields...)
	}
	return build.Object("java/lang/reflect/Method", append(fields,
		build.Made("name", build.Symbol(m.Name)),
		build.Made("returnType", build.Type(c, result)),
		build.Made("annotationDefault", raw(m.Attributes, "AnnotationDefault")))...)
}

func declaredFields(t *vm.Thread, mirror heap.Ref, publicOnly bool) (heap.Ref, error) {
	c := t.VM.Reflected(mirror)
	if err := c.Link(t); err != nil {
		return heap.Null, err
	}
	var slots []int
	for slot, f := range c.Fields {
		if !f.Injected && (!publicOnly || f.Flags.Has(classfile.Public)) {
			slots = append(slots, slot)
		}
	}
	return build.Array("java/lang/reflect/Field", slots, func(slot int) build.Maker { return newField(c, slot) })(t)
}

func declaredMethods(t *vm.Thread, mirror heap.Ref, publicOnly bool) (heap.Ref, error) {
	return executables(t, mirror, publicOnly, "java/lang/reflect/Method", func(name string) bool { return name[0] != '<' })
}

func declaredConstructors(t *vm.Thread, mirror heap.Ref, publicOnly bool) (heap.Ref, error) {
	return executables(t, mirror, publicOnly, "java/lang/reflect/Constructor", func(name string) bool { return name == "<init>" })
}

func executables(t *vm.Thread, mirror heap.Ref, publicOnly bool, as string, wanted func(name string) bool) (heap.Ref, error) {
	c := t.VM.Reflected(mirror)
	if err := c.Link(t); err != nil {
		return heap.Null, err
	}
	var methods []*classloader.Method
	for i := range c.Methods {
		if m := &c.Methods[i]; wanted(m.Name) && (!publicOnly || m.Flags.Has(classfile.Public)) {
			methods = append(methods, m)
		}
	}
	return build.Array(as, methods, newExecutable)(t)
}

func recordComponents(c *class) build.Maker {
	components, has := c.File.RecordComponents()
	if !has {
		return build.Null
	}
	const componentClass = "java/lang/reflect/RecordComponent"
	return build.Array(componentClass, components, func(component classfile.Member) build.Maker {
		accessor := build.Null
		if m := c.DeclaredMethod(component.Name, "()"+component.Descriptor); m != nil {
			accessor = newExecutable(m)
		}
		return build.Object(componentClass,
			build.Value("clazz", c.Mirror),
			build.Made("name", build.Symbol(component.Name)),
			build.Made("type", build.Type(c, component.Descriptor)),
			build.Made("accessor", accessor),
			build.Made("signature", build.Symbol(component.Attributes.Signature())),
			build.Made("annotations", raw(component.Attributes, annotations)),
			build.Made("typeAnnotations", raw(component.Attributes, typeAnnotations)))
	})
}

func parameters(t *vm.Thread, executable heap.Ref) (heap.Ref, error) {
	m, kept := MethodOf(t, executable), t.Keep(executable)
	data, has := m.Attributes.Find("MethodParameters")
	if !has {
		return heap.Null, nil
	}
	const parameterClass = "java/lang/reflect/Parameter"
	r, pool := classfile.NewReader(data), &m.Class.File.Pool
	rows := make([][]build.Field, r.U1())
	for i := range rows {
		index, name := r.U2(), build.Null
		if index != 0 {
			if pool.Tag(index) != classfile.TagUTF8 {
				return heap.Null, vm.Throw("IllegalArgumentException", "Wrong type at constant pool index")
			}
			name = build.String(pool.UTF8(index))
		}
		rows[i] = []build.Field{
			build.Made("name", name), build.Value("modifiers", int32(r.U2())),
			build.Made("executable", build.Kept(kept)), build.Value("index", int32(i)),
		}
	}
	return build.Array(parameterClass, rows, func(row []build.Field) build.Maker { return build.Object(parameterClass, row...) })(t)
}

func methodTypeAnnotations(t *vm.Thread, executable heap.Ref) (heap.Ref, error) {
	return raw(MethodOf(t, executable).Attributes, typeAnnotations)(t)
}

func fieldTypeAnnotations(t *vm.Thread, field heap.Ref) (heap.Ref, error) {
	return raw(FieldOf(t, field).Attributes, typeAnnotations)(t)
}
