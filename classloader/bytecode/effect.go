package bytecode

import (
	"strings"

	"actorjvm/classloader/classfile"
)

// Slots counts the stack slots that the instruction takes and leaves. A long or a double is two.
func (in Instruction) Slots(pool *classfile.Pool) (pops, pushes int) {
	if pops, pushes, fixed := in.Op.Signature(); fixed {
		return letterSlots(pops), letterSlots(pushes)
	}
	_, _, descriptor := pool.MemberRef(uint16(in.Index))
	switch in.Op {
	case Ldc, Jsr:
		if in.Raw == Ldc2W {
			return 0, 2
		}
		return 0, 1
	case Multianewarray:
		return int(in.Value), 1
	case Getstatic:
		return 0, classfile.Slots(descriptor)
	case Putstatic:
		return classfile.Slots(descriptor), 0
	case Getfield:
		return 1, classfile.Slots(descriptor)
	case Putfield:
		return 1 + classfile.Slots(descriptor), 0
	case Invokevirtual, Invokespecial, Invokeinterface:
		pops = 1
	case Invokedynamic:
		_, _, descriptor = pool.Dynamic(uint16(in.Index))
	case Invokestatic:
	default:
		taken, left := in.Op.Shuffle()
		return taken, len(left)
	}
	result := classfile.EachParameter(descriptor, func(p string) { pops += classfile.Slots(p) })
	return pops, classfile.Slots(result)
}

func letterSlots(letters string) int {
	return len(letters) + strings.Count(letters, "J") + strings.Count(letters, "D")
}
