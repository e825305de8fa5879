package bytecode

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"actorjvm/classloader/classfile"
)

const (
	maxAccessPath     = 5    // steps shown of a chain such as a.b[i].c
	maxDescribedParts = 1000 // indices can nest without limit, and share parts
)

// NullMessage is the text of JEP 358 for a NullPointerException raised at bci, in modified UTF-8.
// It is "" if the instruction there dereferences nothing, or constructs an exception explicitly.
func NullMessage(file *classfile.File, method *classfile.Member, bci int) string {
	code := method.Code()
	if code == nil {
		return ""
	}
	in, err := Decode(code.Bytes, bci)
	if err != nil {
		return ""
	}
	action := failedAction(&file.Pool, in)
	if action == "" {
		return ""
	}
	// The null is always the deepest operand.
	operands, _ := in.Slots(&file.Pool)
	d := describer{origins: traceOrigins(&file.Pool, code, bci), method: method}
	cause := d.describe(bci, operands-1, maxAccessPath)
	if cause == "" {
		return action
	}
	if producer, _ := Decode(code.Bytes, int(d.of(bci, operands-1))); producer.Op.callsMethod() {
		return action + ` because the return value of "` + cause + `" is null`
	}
	return action + ` because "` + cause + `" is null`
}

func (op Op) callsMethod() bool { return Invokevirtual <= op && op <= Invokeinterface }

func failedAction(pool *classfile.Pool, in Instruction) string {
	elements := [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}
	_, name, _ := pool.MemberRef(uint16(in.Index))
	switch op := in.Op; {
	case Iaload <= op && op <= Saload:
		return "Cannot load from " + elements[op-Iaload] + " array"
	case Iastore <= op && op <= Sastore:
		return "Cannot store to " + elements[op-Iastore] + " array"
	case op == Arraylength:
		return "Cannot read the array length"
	case op == Athrow:
		return "Cannot throw exception"
	case op == Monitorenter:
		return "Cannot enter synchronized block"
	case op == Monitorexit:
		return "Cannot exit synchronized block"
	case op == Getfield:
		return `Cannot read field "` + name + `"`
	case op == Putfield:
		return `Cannot assign field "` + name + `"`
	case op.callsMethod() && op != Invokestatic && name != "<init>":
		return `Cannot invoke "` + methodName(pool, in) + `"`
	}
	return ""
}

func qualifiedName(pool *classfile.Pool, in Instruction) string {
	class, name, _ := pool.MemberRef(uint16(in.Index))
	owner := strings.ReplaceAll(pool.ClassName(class), "/", ".")
	if owner == "java.lang.Object" || owner == "java.lang.String" {
		owner = strings.TrimPrefix(owner, "java.lang.")
	}
	return owner + "." + name
}

func methodName(pool *classfile.Pool, in Instruction) string {
	_, _, descriptor := pool.MemberRef(uint16(in.Index))
	params, _ := classfile.SplitDescriptor(descriptor)
	for i, p := range params {
		// Among parameters HotSpot shortens by prefix, so StringBuilder loses its package too.
		params[i] = classfile.SourceName(p)
		if strings.HasPrefix(params[i], "java.lang.Object") || strings.HasPrefix(params[i], "java.lang.String") {
			params[i] = strings.TrimPrefix(params[i], "java.lang.")
		}
	}
	return qualifiedName(pool, in) + "(" + strings.Join(params, ", ") + ")"
}

// describer writes stack slots as source expressions.
type describer struct {
	*origins
	method *classfile.Member
	parts  int
}

// describe gives "" for a slot whose origin is unknown or has no simple expression.
func (d *describer) describe(user, depth, steps int) string {
	bci := int(d.of(user, depth))
	in, err := Decode(d.code.Bytes, bci)
	if d.parts++; err != nil || steps == 0 || d.parts > maxDescribedParts {
		return ""
	}
	switch op := in.Op; {
	case op == AconstNull:
		return "null"
	case op == Sipush:
		return strconv.Itoa(int(in.Value))
	case op == Iload || op == Aload:
		return d.local(in.Index, bci, d.before[user])
	case op == Iaload || op == Aaload:
		return cmp.Or(d.describe(bci, 1, steps-1), "<array>") + "[" + cmp.Or(d.describe(bci, 0, steps), "...") + "]"
	case op == Getstatic:
		return qualifiedName(d.pool, in)
	case op == Getfield:
		_, name, _ := d.pool.MemberRef(uint16(in.Index))
		if holder := d.describe(bci, 0, steps-1); holder != "" {
			return holder + "." + name
		}
		return name
	case op.callsMethod():
		return methodName(d.pool, in)
	}
	return ""
}

func (d *describer) local(slot, bci int, at *trace) string {
	if name := d.code.LocalName(slot, bci); name != "" {
		return name
	}
	if unwritten := ^at.written>>slot&1 != 0; unwritten {
		next := 0
		if !d.method.Flags.Has(classfile.Static) {
			if slot == 0 {
				return "this"
			}
			next++
		}
		params, _ := classfile.SplitDescriptor(d.method.Descriptor)
		for i, p := range params {
			if next += classfile.Slots(p); slot < next {
				return fmt.Sprintf("<parameter%d>", i+1)
			}
		}
	}
	return fmt.Sprintf("<local%d>", slot)
}
