package amd64

import (
	"actorjvm/engine/jit/ir"
	"actorjvm/heap"
)

const (
	opAesEncrypt, opAesEncryptLast = packed | 0x0f38dc, packed | 0x0f38dd
	opAesDecrypt, opAesDecryptLast = packed | 0x0f38de, packed | 0x0f38df
)

// aesBlocks writes the kernels EncryptBlock and DecryptBlock. The library keeps its round keys as ints,
// and a schedule for decrypting starts with its last key.
func (w *stubWriter) aesBlocks(s *Stubs) {
	const keySize = 16
	byteOrder := w.reversalOf(4)
	apply := func(op opcode, key reg) {
		w.op(opMovups, false, xmm14, at(key, 0))
		w.op(opPshufb, false, xmm14, atLabel(byteOrder))
		w.op(op, false, xmm15, direct(xmm14))
	}
	for _, way := range [...]struct {
		id          ir.KernelID
		round, last opcode
	}{{ir.EncryptBlock, opAesEncrypt, opAesEncryptLast}, {ir.DecryptBlock, opAesDecrypt, opAesDecryptLast}} {
		const key, end, lastKey = rcx, rdx, rsi
		w.begin(&s.kernels[way.id])
		w.push(end, lastKey)
		w.op(opMovups, false, xmm15, at(rcx, 0))
		w.op(opMov, false, key, bulkExtra())
		w.op(opLea, true, key, inObject(key, heap.ArrayBase))
		w.op(opMov, false, end, bulkCount())
		if w.op(opLea, true, end, indexed(key, end, 2, 0)); way.id == ir.EncryptBlock {
			w.opImm(opSub, true, direct(end), keySize)
			w.mov(true, lastKey, end)
		} else {
			w.mov(true, lastKey, key)
			w.opImm(opAdd, true, direct(key), keySize)
		}
		apply(opPxor, key)
		w.opImm(opAdd, true, direct(key), keySize)
		next := w.here()
		apply(way.round, key)
		w.opImm(opAdd, true, direct(key), keySize)
		w.op(opCmp, true, key, direct(end))
		w.jump(below, next)
		apply(way.last, lastKey)
		w.op(opMovupsTo, false, xmm15, at(rax, 0))
		w.pop(lastKey, end)
		w.ret()
	}
}
