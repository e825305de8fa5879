package classfile

import (
	"math"
	"slices"
)

// rule says what remains to be checked of an attribute once its contents are read.
type rule uint8

const (
	ignored    rule = iota
	repeatable      // it must have been read to its end
	single          // and there must be no other of its name
)

// checkAttributes walks a table. The reader goes to check and comes back by value, to keep it off the heap.
func (c *checker) checkAttributes(table Attributes, check func(name string, r Reader) (Reader, rule)) {
	seen := make([]string, 0, 16)
	for index, body := range table.all() {
		if c.entry(index, TagUTF8, "an attribute's name"); c.err != nil {
			return
		}
		name := c.Pool.UTF8(index)
		if c.Major < firstVersion(name) {
			continue
		}
		r, rule := check(name, NewReader(body))
		if rule != ignored && !r.Done() {
			c.fail("Wrong %s attribute length %d", name, len(body))
		}
		if rule == single {
			if slices.Contains(seen, name) {
				c.fail("Multiple '%s' attributes", name)
			}
			seen = append(seen, name)
		}
	}
}

// opaque accepts any contents, which are judged by whoever uses them.
func opaque(r Reader) (Reader, rule) {
	r.bytes(r.left())
	return r, single
}

// checkMarker covers the attributes common to classes, fields and methods.
func (c *checker) checkMarker(name string, r Reader) (Reader, rule) {
	if name == "Synthetic" || name == "Deprecated" {
		return r, repeatable
	}
	return c.checkMetadata(name, r)
}

// checkMetadata covers the attributes that record components have too.
func (c *checker) checkMetadata(name string, r Reader) (Reader, rule) {
	switch name {
	case "Signature":
		c.entry(r.U2(), TagUTF8, name)
		return r, single
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations", "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
		return opaque(r)
	}
	return r, ignored
}

func (c *checker) checkClassList(r *Reader, role string) {
	for range r.count(2) {
		c.entry(r.U2(), TagClass, role)
	}
}

func (c *checker) checkClassAttributes() {
	bootstraps := 0
	c.checkAttributes(c.Attributes, func(name string, r Reader) (Reader, rule) {
		switch name {
		case "SourceFile":
			c.entry(r.U2(), TagUTF8, name)
		case "SourceDebugExtension":
			return opaque(r)
		case "InnerClasses":
			c.checkInnerClasses(c.readInnerClasses(&r))
		case "EnclosingMethod":
			c.entry(r.U2(), TagClass, name)
			c.optionalEntry(r.U2(), TagNameAndType, name)
		case "BootstrapMethods":
			bootstraps = c.checkBootstraps(readBootstraps(&r))
		case "NestHost":
			c.entry(r.U2(), TagClass, name)
		case "NestMembers":
			c.checkClassList(&r, name)
			if c.NestHost() != 0 {
				c.fail("Conflicting NestHost and NestMembers attributes")
			}
		case "PermittedSubclasses":
			c.checkClassList(&r, name)
			if c.Flags.Has(Final) {
				c.fail("PermittedSubclasses attribute in final class")
			}
		case "Record":
			for _, component := range c.readComponents(&r) {
				c.checkFieldType(component.Name, component.Descriptor)
				c.checkAttributes(component.Attributes, c.checkMetadata)
			}
		default:
			return c.checkMarker(name, r)
		}
		return r, single
	})
	if c.bootstrapsUsed > bootstraps {
		c.fail("Missing BootstrapMethods entry %d", c.bootstrapsUsed-1)
	}
}

func (c *checker) checkInnerClasses(rows []InnerClass) {
	seen := map[InnerClass]struct{}{}
	for _, row := range rows {
		c.entry(row.Inner, TagClass, "an inner class")
		c.optionalEntry(row.Outer, TagClass, "an outer class")
		c.optionalEntry(row.Name, TagUTF8, "an inner class's name")
		switch {
		case Dimensions(c.Pool.ClassName(row.Outer)) > 0:
			c.fail("Outer class is an array class in InnerClasses attribute")
		case row.Inner == row.Outer:
			c.fail("Class is both outer and inner class")
		case !row.Flags.legalForClass(c.Major):
			c.fail("Illegal inner class modifiers 0x%X", row.Flags)
		case c.Major >= Java5 && repeats(seen, row):
			c.fail("Duplicate entry in InnerClasses attribute")
		}
	}
}

func (c *checker) checkBootstraps(table []bootstrap) int {
	for _, b := range table {
		c.entry(b.handle, TagMethodHandle, "a bootstrap method")
		for _, arg := range b.args {
			if !c.Pool.Tag(arg).Loadable() {
				c.fail("Invalid constant pool index %d for a bootstrap argument", arg)
			}
		}
	}
	return len(table)
}

func (c *checker) checkMethodAttributes(m *Member, arguments int) {
	c.checkAttributes(m.Attributes, func(name string, r Reader) (Reader, rule) {
		switch name {
		case "Code":
			if code := r.code(&c.Pool); !r.short {
				c.checkCode(&code, arguments)
			}
		case "Exceptions":
			c.checkClassList(&r, name)
		case "MethodParameters":
			r.bytes(4 * int(r.U1())) // reflection judges the rows
		case "AnnotationDefault", "RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations":
			return opaque(r)
		default:
			return c.checkMarker(name, r)
		}
		return r, single
	})
}

func (c *checker) checkCode(code *Code, arguments int) {
	length := len(code.Bytes)
	if length == 0 || length > math.MaxUint16 {
		c.fail("Invalid method Code length %d", length)
	}
	if arguments > int(code.MaxLocals) {
		c.fail("Arguments can't fit into locals")
	}
	for _, h := range code.Handlers {
		if h.Start >= h.End || int(h.End) > length {
			c.fail("Illegal exception table range")
		}
		if int(h.Target) >= length {
			c.fail("Illegal exception table handler")
		}
		c.optionalEntry(h.CatchType, TagClass, "a catch type")
	}
	var variables, generics []localVariable
	c.checkAttributes(code.Attributes, func(name string, r Reader) (Reader, rule) {
		switch name {
		case "StackMapTable":
			return opaque(r)
		case "LineNumberTable":
			for range r.count(4) {
				if start, _ := r.U2(), r.U2(); int(start) >= length {
					c.fail("Invalid pc in LineNumberTable")
				}
			}
		case "LocalVariableTable":
			variables = c.checkVariables(variables, &r, code, name)
		case "LocalVariableTypeTable":
			generics = c.checkVariables(generics, &r, code, name)
		default:
			return r, ignored
		}
		return r, repeatable
	})
	if c.Major >= Java5 && len(variables) > 0 {
		c.matchVariables(variables, generics)
	}
}

// checkVariables appends a table's rows to rows without their types, which leaves what identifies a variable.
func (c *checker) checkVariables(rows []localVariable, r *Reader, code *Code, table string) []localVariable {
	for range r.count(10) {
		v, size := r.localVariable(), 1
		c.entry(v.descriptor, TagUTF8, table)
		descriptor := "I" // a generic signature is not checked
		if table == "LocalVariableTable" {
			descriptor = c.Pool.UTF8(v.descriptor)
			size = Slots(descriptor)
		}
		c.checkFieldType(c.Pool.UTF8(v.name), descriptor)
		if int(v.start) >= len(code.Bytes) || int(v.start)+int(v.length) > len(code.Bytes) {
			c.fail("Invalid range %d+%d in %s", v.start, v.length, table)
		}
		if int(v.slot)+size > int(code.MaxLocals) {
			c.fail("Invalid index %d in %s", v.slot, table)
		}
		v.descriptor = 0
		rows = append(rows, v)
	}
	return rows
}

func (c *checker) matchVariables(variables, generics []localVariable) {
	unmatched := map[localVariable]struct{}{}
	for _, v := range variables {
		if repeats(unmatched, v) {
			c.fail("Duplicated LocalVariableTable attribute entry %q", c.Pool.UTF8(v.name))
		}
	}
	for _, v := range generics {
		if _, ok := unmatched[v]; !ok {
			c.fail("LocalVariableTypeTable entry %q has no LocalVariableTable entry of its own", c.Pool.UTF8(v.name))
		}
		delete(unmatched, v)
	}
}
