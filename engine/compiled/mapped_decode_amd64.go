package compiled

const (
	longestInstruction = 15
	noRegister         = 0xff
)

// The opcode maps, as VEX numbers them.
const (
	oneByte = iota
	map0F
	map0F38
	map0F3A
)

// decodeAccess measures an instruction that has an operand in memory (Intel SDM, volume 2, chapter 2).
// If it only loads a general register, it names that too.
//
//go:nosplit
//go:norace
func decodeAccess(code *[longestInstruction]byte) (length int, loaded byte) {
	at, wordSize, rex, opcodes := 0, 4, byte(0), byte(oneByte)
	for ; code[at] == 0x66 || code[at] == 0xf0 || code[at] == 0xf2 || code[at] == 0xf3; at++ {
		if code[at] == 0x66 {
			wordSize = 2
		}
	}
	if code[at]&0xf0 == 0x40 {
		rex, at = code[at], at+1
	}
	switch first, second := code[at], code[at+1]; {
	case first == 0xc5:
		opcodes, at = map0F, at+2
	case first == 0xc4:
		opcodes, at = second&3, at+3
	case first == 0x0f && second == 0x38:
		opcodes, at = map0F38, at+2
	case first == 0x0f && second == 0x3a:
		opcodes, at = map0F3A, at+2
	case first == 0x0f:
		opcodes, at = map0F, at+1
	case first >= 0xa4 && first <= 0xaf: // string instructions
		return at + 1, noRegister
	}
	opcode, mode, reg, base := uint16(opcodes)<<8|uint16(code[at]), code[at+1]>>6, code[at+1]>>3&7, code[at+1]&7
	if at += 2; base == 4 {
		base, at = code[at]&7, at+1
	}
	if mode == 1 {
		at++
	} else if mode == 2 || base == 5 {
		at += 4
	}
	switch opcode {
	case 0x8b, 0x63, map0F<<8 | 0xb6, map0F<<8 | 0xb7, map0F<<8 | 0xbe, map0F<<8 | 0xbf:
		return at, rex&4<<1 | reg
	}
	return at + immediateSize(opcode, reg, wordSize), noRegister
}

//go:nosplit
//go:norace
func immediateSize(opcode uint16, extension byte, wordSize int) int {
	const test = 0
	switch {
	case opcode == 0x69, opcode == 0x81, opcode == 0xc7, opcode == 0xf7 && extension == test:
		return wordSize
	case opcode == 0x6b, opcode == 0x80, opcode == 0x83, opcode == 0xc0, opcode == 0xc1, opcode == 0xc6, opcode == 0xf6 && extension == test,
		opcode == map0F<<8|0x70, opcode == map0F<<8|0xba, opcode == map0F<<8|0xc2, opcode == map0F<<8|0xc4, opcode == map0F<<8|0xc6, opcode>>8 == map0F3A:
		return 1
	}
	return 0
}
