package build

import (
	"hash/crc32"

	"actorjvm/engine/jit/ir"
	"actorjvm/heap/mem"
)

// Past so many bytes, the wider vectors of the VM's own routines repay leaving generated code.
const maxCRCRun, maxAdlerRun = 1024, 128

func checksumOf(class string) ir.KernelID {
	switch class {
	case "java/util/zip/CRC32":
		return ir.CRC32
	case "java/util/zip/CRC32C":
		return ir.CRC32C
	}
	return ir.Adler32
}

// checksum builds the static methods of CRC32, CRC32C and Adler32. Each takes the sum so far,
// and then a byte, or else an array or an address with a range of it.
func (b *builder) checksum(j *join, id ir.KernelID, args []*ir.Value) {
	p := fastPath{builder: b}
	defer p.end()
	complement := func(v *ir.Value) *ir.Value {
		if id != ir.CRC32 { // the others keep what the kernel does
			return v
		}
		return b.arithmetic(ir.Xor, v, b.Int(-1))
	}
	sum, longest := complement(args[0]), int64(maxCRCRun)
	switch {
	case len(args) == 2 && id == ir.Adler32:
		b.complete(j, b.adlerOfByte(sum, args[1]))
		return
	case len(args) == 2:
		b.complete(j, complement(b.crcOfByte(sum, args[1])))
		return
	case id == ir.Adler32:
		longest = maxAdlerRun
	case !b.options.Supports(ir.CarrylessMultiply):
		return
	}
	data, start, count := args[1], args[2], args[3]
	if id == ir.CRC32C {
		count = b.minus(count, start)
	}
	if !p.needs(ir.BelowEq, count, b.Int(longest)) {
		return
	}
	if data.Type == ir.Long {
		data, start = b.null(), b.offsetInArray(b.null(), b.plus(data, b.op(ir.Convert, ir.Long, start)))
	} else if !p.needsObject(data) || !p.needsRange(data, start, count) {
		return
	}
	b.complete(j, complement(b.kernel(id, ir.Int, data, start, sum, b.Int(0), count)))
}

func (b *builder) lowByte(v *ir.Value) *ir.Value { return b.arithmetic(ir.And, v, b.Int(0xff)) }

func (b *builder) crcOfByte(register, next *ir.Value) *ir.Value {
	row := b.bytes(b.lowByte(b.arithmetic(ir.Xor, register, next)), b.Int(2))
	address := b.plus(row, b.Const(ir.Long, int64(mem.Of(crc32.IEEETable))))
	entry := b.memory(ir.Load, ir.Access{Kind: 'I', Raw: true, Absolute: true}, 0, b.null(), address)
	return b.arithmetic(ir.Xor, entry, b.arithmetic(ir.Ushr, register, b.Int(8)))
}

func (b *builder) adlerOfByte(sums, next *ir.Value) *ir.Value {
	add := func(x, y *ir.Value) *ir.Value {
		sum, modulus := b.plus(x, y), b.Int(ir.AdlerModulus)
		return b.choose(ir.Ge, sum, modulus, b.minus(sum, modulus), sum)
	}
	low := add(b.arithmetic(ir.And, sums, b.Int(0xffff)), b.lowByte(next))
	return b.arithmetic(ir.Or, low, b.arithmetic(ir.Shl, add(b.arithmetic(ir.Ushr, sums, b.Int(16)), low), b.Int(16)))
}
