package build

import (
	"strings"

	"actorjvm/classloader"
	"actorjvm/engine/jit/ir"
	rc "actorjvm/engine/regcode"
	"actorjvm/heap"
)

func (b *builder) kernel(id ir.KernelID, t ir.Type, args ...*ir.Value) *ir.Value {
	v := b.add(ir.Kernel, t, args...)
	v.Aux = id
	return v
}

// arrayMethod builds the library's loops over strings and arrays.
func (b *builder) arrayMethod(j *join, target *rc.Body, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	m, zero, one := target.Method, b.Int(0), b.Int(1)
	const base = int64(heap.ArrayBase)
	switch class, name := m.Class.Name, m.Name; {
	case class == "java/lang/StringUTF16" && name == "getChar" && len(args) == 2:
		// Its callers have checked the index. Raw, since the array is one of bytes.
		b.complete(j, b.memory(ir.Load, ir.Access{Kind: 'C', Scale: 1, Raw: true, InData: true}, base, args[0], args[1]))
	case class == "java/lang/StringUTF16" && name == "putChar" && len(args) == 3:
		b.memory(ir.Store, ir.Access{Kind: 'C', Scale: 1, Raw: true, InData: true}, base, args[0], args[1], args[2])
		b.complete(j, nil)

	case class == "java/util/Arrays" && name == "copyOf" && len(args) == 2:
		b.copyOf(j, args[0], args[1])

	case class == "java/lang/StringLatin1" && name == "equals":
		if !p.needsObject(args[0]) || !p.needsObject(args[1]) {
			return
		}
		length := b.length(args[0])
		unlike := b.fork(ir.Eq, length, b.length(args[1]), 0.7)
		if p.needsBulk(length) {
			b.complete(j, b.choose(ir.Lt, b.kernel(ir.Mismatch, ir.Int, args[0], zero, args[1], zero, length), zero, b.Int(1), zero))
		}
		b.goTo(unlike)
		b.complete(j, zero)
	case (class == "java/lang/StringLatin1" || class == "java/lang/StringUTF16") && name == "compareTo" && len(args) == 2:
		shift := b.Bool(class == "java/lang/StringUTF16")
		p.compareStrings(j, args[0], args[1], shift, shift)
	case class == "java/lang/StringLatin1" && name == "compareToUTF16" && len(args) == 2:
		p.compareStrings(j, args[0], args[1], zero, one)
	case class == "java/lang/StringLatin1" && name == "indexOfChar" && len(args) == 4:
		p.findChar(j, ir.FindByte, zero, args)
	case class == "java/lang/StringUTF16" && name == "indexOfChar" && len(args) == 4:
		p.findChar(j, ir.FindChar, one, args)
	case class == "java/lang/StringLatin1" && name == "indexOf" && m.Descriptor == "([BI[BII)I":
		p.findText(j, ir.FindBytes, args)
	case class == "java/lang/StringUTF16" && name == "indexOfUnsafe":
		p.findText(j, ir.FindChars, args)
	case class == "java/lang/StringUTF16" && name == "indexOfLatin1Unsafe":
		p.findText(j, ir.FindBytesInChars, args)
	case class == "java/lang/StringUTF16" && name == "getChars" && m.Descriptor == "([BII[CI)V":
		if count := b.minus(args[2], args[1]); p.needsBulk(count) && p.needsChars(args[0], args[1], count, one) && p.needsChars(args[3], args[4], count, zero) {
			b.add(ir.Copy, ir.Void, args[3], b.bytes(args[4], one), args[0], b.bytes(args[1], one), b.bytes(count, one))
			b.complete(j, nil)
		}
	case class == "java/lang/StringUTF16" && name == "toBytes" && m.Descriptor == "([CII)[B":
		if p.needsBulk(args[2]) && p.needsChars(args[0], args[1], args[2], zero) {
			made := b.allocate(b.vm.Known.ByteArray, b.plus(args[2], args[2]))
			b.add(ir.Copy, ir.Void, made, zero, args[0], b.bytes(args[1], one), b.bytes(args[2], one))
			b.complete(j, made)
		}
	case class == "java/lang/StringCoding" && (name == "hasNegatives" || name == "countPositives") && len(args) == 3:
		if p.needsObject(args[0]) && p.needsBulk(args[2]) && p.needsRange(args[0], args[1], args[2]) {
			found := b.kernel(ir.FindNegative, ir.Int, args[0], args[1], zero, zero, args[2])
			if name == "countPositives" {
				b.complete(j, b.choose(ir.Ge, found, zero, found, args[2]))
			} else {
				b.complete(j, b.choose(ir.Ge, found, zero, b.Int(1), zero))
			}
		}
	case class == "java/lang/StringLatin1" && name == "inflate" && len(args) == 5:
		if p.needsBulk(args[4]) && p.needsChars(args[0], args[1], args[4], zero) &&
			p.needsChars(args[2], args[3], args[4], b.Bool(m.Descriptor == "([BI[BII)V")) {
			b.kernel(ir.Inflate, ir.Void, args[2], b.bytes(args[3], one), args[0], args[1], args[4])
			b.complete(j, nil)
		}
	case class == "java/lang/StringUTF16" && name == "compress" && len(args) == 5:
		// Releases differ in what they give for text that does not fit, so the library's code does that case.
		if done := p.compress(m, args, 0xff00); done != nil && p.needs(ir.Eq, done, args[4]) {
			b.complete(j, done)
		}
	case class == "java/lang/StringCoding" && name == "implEncodeAsciiArray":
		b.complete(j, p.compress(m, args, 0xff80))
	case (class == "sun/nio/cs/ISO_8859_1$Encoder" || class == "java/lang/StringCoding") && name == "implEncodeISOArray" && len(args) == 5:
		b.complete(j, p.compress(m, args, 0xff00))

	case class == "com/sun/crypto/provider/AESCrypt" && name == "implEncryptBlock":
		p.aesBlock(j, target, ir.EncryptBlock, args)
	case class == "com/sun/crypto/provider/AESCrypt" && name == "implDecryptBlock":
		p.aesBlock(j, target, ir.DecryptBlock, args)
	case class == "sun/security/provider/SHA" && name == "implCompress0":
		p.shaBlock(j, target, ir.SHA1, 5, args)
	case class == "sun/security/provider/SHA2" && name == "implCompress0":
		p.shaBlock(j, target, ir.SHA256, 8, args)
	case class == "java/math/BigInteger":
		b.bigInteger(j, target, args)
	case class == "jdk/internal/util/ArraysSupport" && name == "vectorizedMismatch":
		p.mismatch(j, args)
	case class == "java/util/Arrays" && name == "fill" && len(args) == 2 && args[1].Type != ir.Ref:
		b.fill(j, target, args[0], args[1])
	}
}

// mismatch takes two arrays, each with an offset as Unsafe has it, a count, and the elements' shift.
// It may give the complement of the count of elements that it has not looked at: here, none.
func (p *fastPath) mismatch(j *join, args []*ir.Value) {
	if !p.needsObject(args[0]) || !p.needsObject(args[2]) || !p.needs(ir.Ge, args[4], p.Int(0)) {
		return
	}
	count, shift := args[4], args[5]
	from := func(first, count *ir.Value) *ir.Value {
		skipped := p.minus(p.bytes(first, shift), p.Const(ir.Long, int64(heap.ArrayBase)))
		found := p.kernel(ir.Mismatch, ir.Int, args[0], p.plus(args[1], skipped), args[2], p.plus(args[3], skipped), p.bytes(count, shift))
		return p.arithmetic(ir.Shr, found, shift)
	}
	long := p.fork(ir.Le, count, p.Int(maxBulk), likely)
	if p.block != nil {
		p.complete(j, from(p.Int(0), count))
	}
	if !p.goTo(long) {
		return
	}
	// A poll that leaves starts the call again, which does no harm.
	header := p.NewBlock(2 * p.block.Freq)
	p.jumpTo(header)
	p.block = header
	done := p.add(ir.Phi, ir.Int, p.Int(0))
	left := p.minus(count, done)
	found := from(done, p.choose(ir.Lt, left, p.Int(maxBulk), left, p.Int(maxBulk)))
	same := p.fork(ir.Ge, found, p.Int(0), 0.1)
	p.complete(j, p.plus(done, found))
	p.goTo(same)
	more := p.fork(ir.Le, left, p.Int(maxBulk), 0.4)
	p.complete(j, found)
	p.goTo(more)
	p.exiting(ir.Poll, ir.Void)
	done.Args = append(done.Args, p.plus(done, p.Int(maxBulk)))
	p.jumpTo(header)
}

// compareStrings orders the contents of two strings, whose characters have these shifts. The first's are no wider.
func (p *fastPath) compareStrings(j *join, x, y, xShift, yShift *ir.Value) {
	if !p.needsObject(x) || !p.needsObject(y) {
		return
	}
	xLength, yLength, zero := p.arithmetic(ir.Shr, p.length(x), xShift), p.arithmetic(ir.Shr, p.length(y), yShift), p.Int(0)
	shared, id := p.arithmetic(ir.Shl, p.choose(ir.Lt, xLength, yLength, xLength, yLength), xShift), ir.Mismatch
	if xShift != yShift {
		id = ir.MismatchMixed
	}
	if !p.needsBulk(shared) {
		return
	}
	at := p.arithmetic(ir.Shr, p.kernel(id, ir.Int, x, zero, y, zero, shared), xShift)
	prefix := p.fork(ir.Ge, at, zero, 0.8)
	char := func(array, shift *ir.Value) *ir.Value {
		return p.memory(ir.Load, ir.Access{Kind: "ZC"[shift.Aux], Scale: uint8(shift.Aux), Raw: true}, int64(heap.ArrayBase), array, at)
	}
	p.complete(j, p.minus(char(x, xShift), char(y, yShift)))
	p.goTo(prefix)
	p.complete(j, p.minus(xLength, yLength))
}

// compress takes chars, their start, bytes, their start and a count. It is nil if control cannot reach it.
func (p *fastPath) compress(m *classloader.Method, args []*ir.Value, unfit uint64) *ir.Value {
	inBytes := p.Bool(strings.HasPrefix(m.Descriptor, "([B"))
	if !p.needsBulk(args[4]) || !p.needsChars(args[0], args[1], args[4], inBytes) || !p.needsChars(args[2], args[3], args[4], p.Int(0)) {
		return nil
	}
	mask := p.Const(ir.Long, int64(unfit*0x0001_0001_0001_0001))
	return p.kernel(ir.Compress, ir.Int, args[2], args[3], args[0], p.bytes(args[1], p.Int(1)), args[4], mask)
}

// fill builds Arrays.fill for a whole array of primitives.
func (b *builder) fill(j *join, target *rc.Body, array, value *ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	kind := target.Params[1]
	shift := classloader.ShiftOf(kind)
	// Filling is several times faster than copying, so it may take more at once.
	if !p.needsObject(array) || !p.needs(ir.BelowEq, b.length(array), b.Int(16*maxBulk>>shift)) {
		return
	}
	b.kernel(ir.Fill, ir.Void, array, b.Int(0), b.repeated(value, shift), b.Int(0), b.bytes(b.length(array), b.Int(int64(shift))))
	b.complete(j, nil)
}

// repeated is a long full of the bits of an element.
func (b *builder) repeated(value *ir.Value, shift uint8) *ir.Value {
	if value.Type.IsFloat() {
		value = b.op(ir.Bitcast, value.Type.OfBits(), value)
	}
	if value.Type == ir.Long {
		return value
	}
	mask := uint64(1)<<(8<<shift) - 1
	unit := b.arithmetic(ir.And, b.op(ir.Convert, ir.Long, value), b.Const(ir.Long, int64(mask)))
	return b.arithmetic(ir.Mul, unit, b.Const(ir.Long, int64(^uint64(0)/mask)))
}
