// What the ways between C and Go share.

// FIND puts the address of a symbol in a field of the structure in BX.
#define FIND(symbol, field) LEAQ symbol(SB), AX; MOVQ AX, field(BX)

// An entry point loads its ordinal, which is never zero: the assembler would use a shorter instruction.
#define ENTRY(n, to) MOVL $(n+1), AX; JMP to
#define ENTRIES_4(n, to) ENTRY(n, to); ENTRY(n+1, to); ENTRY(n+2, to); ENTRY(n+3, to)
#define ENTRIES_16(n, to) ENTRIES_4(n, to); ENTRIES_4(n+4, to); ENTRIES_4(n+8, to); ENTRIES_4(n+12, to)
#define ENTRIES_64(n, to) ENTRIES_16(n, to); ENTRIES_16(n+16, to); ENTRIES_16(n+32, to); ENTRIES_16(n+48, to)
#define ENTRIES(to) ENTRIES_64(0, to); ENTRIES_64(64, to); ENTRIES_64(128, to); ENTRIES_64(192, to)

#define SAVE_FLOAT(i, register) MOVQ register, (incoming_floats+16*i)(SP)
#define SAVE_WORD(i, register) MOVQ register, (incoming_words+8*i)(SP)

// OPEN_INCOMING makes an incoming, with the first floating-point argument alone. It leaves the stack aligned to 16 bytes.
#define OPEN_INCOMING \
	SUBQ $incoming__size, SP; \
	SAVE_WORD(0, DI); SAVE_WORD(1, SI); SAVE_WORD(2, DX); SAVE_WORD(3, CX); SAVE_WORD(4, R8); SAVE_WORD(5, R9); \
	SAVE_FLOAT(0, X0); \
	MOVQ AX, incoming_ordinal(SP); \
	MOVQ SP, (incoming_arguments+arguments_registers)(SP)

// REWIND points the incoming's va_list at an argument that is a word.
#define REWIND(word) \
	MOVL $(8*word), (incoming_arguments+arguments_wordAt)(SP); \
	MOVL $incoming_floats, (incoming_arguments+arguments_floatAt)(SP)

// CLOSE_INCOMING returns the result in both result registers.
#define CLOSE_INCOMING \
	MOVQ incoming_result(SP), AX; \
	MOVQ AX, X0; \
	ADDQ $incoming__size, SP; \
	RET

// Go's code and generated code keep none of the registers that C expects to be kept.
#define SAVE_KEPT(at) MOVQ BX, (at)(SP); MOVQ BP, (at+8)(SP); MOVQ R12, (at+16)(SP); MOVQ R13, (at+24)(SP); MOVQ R14, (at+32)(SP); MOVQ R15, (at+40)(SP)
#define RESTORE_KEPT(at) MOVQ (at)(SP), BX; MOVQ (at+8)(SP), BP; MOVQ (at+16)(SP), R12; MOVQ (at+24)(SP), R13; MOVQ (at+32)(SP), R14; MOVQ (at+40)(SP), R15

#define LOAD_FLOAT(i, register) MOVQ (outgoing_floats+8*i)(BX), register
#define LOAD_WORD(i, register) MOVQ (outgoing_words+8*i)(BX), register

// CALL_OUTGOING makes the call in BX. It keeps the stack pointer in R12, and defines labels.
#define CALL_OUTGOING \
	MOVQ SP, R12; \
	MOVQ outgoing_stackUsed(BX), CX; \
	LEAQ (CX*8), AX; \
	SUBQ AX, SP; \
	ANDQ $-16, SP; \
copy: \
	DECQ CX; \
	JS   copied; \
	MOVQ outgoing_stack(BX)(CX*8), AX; \
	MOVQ AX, (SP)(CX*8); \
	JMP  copy; \
copied: \
	CMPQ outgoing_floatsUsed(BX), $0; \
	JEQ  words; \
	LOAD_FLOAT(0, X0); LOAD_FLOAT(1, X1); LOAD_FLOAT(2, X2); LOAD_FLOAT(3, X3); \
	LOAD_FLOAT(4, X4); LOAD_FLOAT(5, X5); LOAD_FLOAT(6, X6); LOAD_FLOAT(7, X7); \
words: \
	LOAD_WORD(0, DI); LOAD_WORD(1, SI); LOAD_WORD(2, DX); LOAD_WORD(3, CX); LOAD_WORD(4, R8); LOAD_WORD(5, R9); \
	MOVL $const_floatRegisters, AX; \
	MOVQ outgoing_function(BX), R11; \
	CALL R11; \
	MOVQ AX, outgoing_wordResult(BX); \
	MOVQ X0, outgoing_floatResult(BX); \
	MOVQ R12, SP
