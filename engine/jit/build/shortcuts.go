package build

import (
	"strings"

	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// Reaching a shortcut costs as much as the library's own code needs for a few dozen bytes.
const maxShortBase64, maxShortBlocks, maxShortChain = 96, 128, 64

const aesBlockSize, shaBlockSize = 16, 64

// shortRun is the bytes that a method with a shortcut is given, and the most for which its bytecode is quicker.
// It is nil for any other method.
func (b *builder) shortRun(target *rc.Body, args []*ir.Value) (length *ir.Value, most int64) {
	switch class := target.Method.Class.Name; {
	case strings.HasPrefix(class, "java/util/Base64$"):
		return b.minus(args[3], args[2]), maxShortBase64
	case !b.options.Supports(ir.AESRound):
	case class == "com/sun/crypto/provider/ElectronicCodeBook":
		return args[3], maxShortBlocks
	case class == "com/sun/crypto/provider/CipherBlockChaining", class == "com/sun/crypto/provider/CounterMode":
		return args[3], maxShortChain
	}
	return nil, 0
}

// inlineShortRun goes on for a long one.
func (b *builder) inlineShortRun(j *join, target *rc.Body, args []*ir.Value) {
	length, most := b.shortRun(target, args)
	if length == nil {
		return
	}
	long := b.fork(ir.Le, length, b.Int(most), 0.5)
	if b.block != nil {
		b.inlineUnless(b.objection(target, true), j, target, args)
	}
	b.meet(long)
}

// aesBlock takes the cipher, and the input and the output, each with its start.
func (p *fastPath) aesBlock(j *join, target *rc.Body, id ir.KernelID, args []*ir.Value) {
	const minKeys, maxKeys = 44, 60
	keys, size := p.intsIn(args[0], target, "K"), p.Int(aesBlockSize)
	if p.options.Supports(ir.AESRound) && p.needsObject(keys) && p.needsBetween(p.length(keys), minKeys, maxKeys) &&
		p.needsObject(args[1]) && p.needsRange(args[1], args[2], size) && p.needsObject(args[3]) && p.needsRange(args[3], args[4], size) {
		p.kernel(id, ir.Void, args[3], args[4], args[1], args[2], p.length(keys), keys)
		p.complete(j, nil)
	}
}

// shaBlock takes the digest, whose state has so many words, and the input with its start.
func (p *fastPath) shaBlock(j *join, target *rc.Body, id ir.KernelID, words int64, args []*ir.Value) {
	state, size := p.intsIn(args[0], target, "state"), p.Int(shaBlockSize)
	if p.options.Supports(ir.SHARound) && p.needsObject(state) && p.needs(ir.Eq, p.length(state), p.Int(words)) &&
		p.needsObject(args[1]) && p.needsRange(args[1], args[2], size) {
		p.kernel(id, ir.Void, state, p.Int(0), args[1], args[2], size)
		p.complete(j, nil)
	}
}

// intsIn reads a private array of a method's class. It is null if an update of the JDK has changed the field.
func (b *builder) intsIn(object *ir.Value, method *rc.Body, name string) *ir.Value {
	field := method.Method.Class.FieldNamed(name)
	if field == nil || field.IsStatic() || field.Descriptor != "[I" {
		return b.null()
	}
	return b.memory(ir.Load, ir.Access{Kind: 'L'}, int64(field.Offset), object, b.Int(0))
}
