package amd64

// opcode is a mandatory prefix in the top byte and up to three bytes below it.
type opcode uint32

// Opcodes, named for the direction register ← register or memory, or with "To" the reverse.
const (
	opAdd, opOr, opAdc, opAnd, opSub, opXor, opCmp opcode = 0x03, 0x0b, 0x13, 0x23, 0x2b, 0x33, 0x3b

	opTest, opXchg, opMovTo8, opMovTo, opMov, opLea opcode = 0x85, 0x87, 0x88, 0x89, 0x8b, 0x8d
	opAddTo                                         opcode = 0x01
	opMovTo16, opMovsxd, opImul                     opcode = 0x66_000089, 0x63, 0x0faf
	opMovzx8, opMovzx16, opMovsx8, opMovsx16        opcode = 0x0fb6, 0x0fb7, 0x0fbe, 0x0fbf
	opLockCmpxchg, opLockXadd                       opcode = 0xf0_000fb1, 0xf0_000fc1
	opCmov, opSet, opBsf                            opcode = 0x0f40, 0x0f90, 0x0fbc
	opCrc32, opPext, opPdep                         opcode = 0xf2_0f38f1, 0xf3_0f38f5, 0xf2_0f38f5
	opPopcnt, opTzcnt, opLzcnt                      opcode = 0xf3_000fb8, 0xf3_000fbc, 0xf3_000fbd

	// Scalar floating point, without the prefix that gives the width.
	opFLoad, opFStore, opFromInt, opToInt, opSqrt opcode = 0x0f10, 0x0f11, 0x0f2a, 0x0f2c, 0x0f51
	opFAdd, opFMul, opFResize, opFSub, opFDiv     opcode = 0x0f58, 0x0f59, 0x0f5a, 0x0f5c, 0x0f5e
	opFMin, opFMax                                opcode = 0x0f5d, 0x0f5f
	single, double                                opcode = 0xf3 << 24, 0xf2 << 24

	opMovups, opMovupsTo, opMovaps, opAndps, opXorps opcode = 0x0f10, 0x0f11, 0x0f28, 0x0f54, 0x0f57
	opCvtdq2ps, opCvtdq2pd                           opcode = 0x0f5b, 0xf3_000fe6
	opUcomiss, opUcomisd, opRoundss                  opcode = 0x0f2e, 0x66_000f2e, 0x66_0f3a0a
	opMovd, opMovdTo, opPshufd                       opcode = 0x66_000f6e, 0x66_000f7e, 0x66_000f70
	opPackuswb, opPunpckhqdq, opPclmulqdq            opcode = 0x66_000f67, 0x66_000f6d, 0x66_0f3a44
	opPacksswb, opPcmpeqw                            opcode = 0x66_000f63, 0x66_000f75
	opPcmpeqb, opPmovmskb, opPunpcklbw, opPunpcklqdq opcode = 0x66_000f74, 0x66_000fd7, 0x66_000f60, 0x66_000f6c
)

// packed is the prefix of the vector instructions on integers and doubles.
const packed opcode = 0x66 << 24

const (
	opPand, opPor, opPxor               = packed | 0x0fdb, packed | 0x0feb, packed | 0x0fef
	opPmuludq, opPmulld                 = packed | 0x0ff4, packed | 0x0f3840
	opPshufb, opPermq, opPblendvb       = packed | 0x0f3800, packed | 0x0f3a00, packed | 0x0f3a4c
	opPsadbw, opPmaddubsw, opPmaddwd    = packed | 0x0ff6, packed | 0x0f3804, packed | 0x0ff5
	opPopcntLanes, opLzcntLanes         = packed | 0x0f3855, packed | 0x0f3844
	opCvttps2dq, opCvttpd2dq            = single | 0x0f5b, packed | 0x0fe6
	opCvttpd2qq, opCvtps2ph, opCvtph2ps = packed | 0x0f7a, packed | 0x0f3a1d, packed | 0x0f3813
)

// The operations that share an opcode and differ in the register field.
const (
	rol, shl, shr, sar               reg = 0, 4, 5, 7
	not, neg, mulWide, imulWide, div reg = 2, 3, 4, 5, 7
)

// condition is a condition code. Flipping the lowest bit negates it.
type condition uint8

const (
	overflow condition = iota
	_
	below
	aboveEq
	equal
	notEqual
	belowEq
	above
	negative
	_
	parity
	_
	less
	greaterEq
	lessEq
	greater
	always

	carry = below
)

// fields numbers an opcode's prefix and its table as AVX does.
func (op opcode) fields() (prefix, table byte) {
	table = 1
	switch op >> 24 {
	case 0x66:
		prefix = 1
	case 0xf3:
		prefix = 2
	case 0xf2:
		prefix = 3
	}
	switch op >> 8 & 0xffff {
	case 0x0f38:
		table = 2
	case 0x0f3a:
		table = 3
	}
	return prefix, table
}
