package build

import (
	"strings"

	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
)

// Reaching a shortcut costs as much as the library's own code needs for a few dozen bytes.
const maxShortBase64, maxShortBlocks, maxShortChain = 96, 128, 64

const aesBlockSize = 16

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
	field, size := target.Method.Class.FieldNamed("K"), p.Int(aesBlockSize)
	if field == nil || field.Descriptor != "[I" || !p.options.Supports(ir.AESRound) {
		return
	}
	keys := p.memory(ir.Load, ir.Access{Kind: 'L'}, int64(field.Offset), args[0], p.Int(0))
	if p.needsObject(keys) && p.needsBetween(p.length(keys), minKeys, maxKeys) &&
		p.needsObject(args[1]) && p.needsRange(args[1], args[2], size) && p.needsObject(args[3]) && p.needsRange(args[3], args[4], size) {
		p.kernel(id, ir.Void, args[3], args[4], args[1], args[2], p.length(keys), keys)
		p.complete(j, nil)
	}
}
