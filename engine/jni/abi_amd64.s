#include "go_asm.h"
#include "textflag.h"

TEXT ·addresses(SB), NOSPLIT, $0-16
	LEAQ caller<>(SB), AX
	MOVQ AX, caller+0(FP)
	LEAQ entries<>(SB), AX
	MOVQ AX, entries+8(FP)
	RET

#define LOAD_FLOAT(i, register) MOVQ (outgoing_floats+8*i)(BX), register
#define LOAD_WORD(i, register) MOVQ (outgoing_words+8*i)(BX), register

// caller is a C function that takes an *outgoing.
TEXT caller<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $24, SP
	MOVQ BX, 0(SP)
	MOVQ R12, 8(SP)
	MOVQ DI, BX
	MOVQ SP, R12

	MOVQ outgoing_stack(BX), SI
	MOVQ (outgoing_stack+8)(BX), CX
	LEAQ 1(CX), AX
	ANDQ $-2, AX // the stack stays aligned to 16 bytes
	SHLQ $3, AX
	SUBQ AX, SP

copy:
	DECQ CX
	JS   copied
	MOVQ (SI)(CX*8), AX
	MOVQ AX, (SP)(CX*8)
	JMP  copy

copied:
	LOAD_WORD(0, DI); LOAD_WORD(1, SI); LOAD_WORD(2, DX); LOAD_WORD(3, CX); LOAD_WORD(4, R8); LOAD_WORD(5, R9)
	LOAD_FLOAT(0, X0); LOAD_FLOAT(1, X1); LOAD_FLOAT(2, X2); LOAD_FLOAT(3, X3)
	LOAD_FLOAT(4, X4); LOAD_FLOAT(5, X5); LOAD_FLOAT(6, X6); LOAD_FLOAT(7, X7)
	MOVL $const_floatRegisters, AX
	MOVQ outgoing_function(BX), R11
	CALL R11
	MOVQ AX, outgoing_wordResult(BX)
	MOVQ X0, outgoing_floatResult(BX)

	MOVQ R12, SP
	MOVQ 0(SP), BX
	MOVQ 8(SP), R12
	ADDQ $24, SP
	RET

#define ENTRIES_4 CALL receiver<>(SB); CALL receiver<>(SB); CALL receiver<>(SB); CALL receiver<>(SB)
#define ENTRIES_16 ENTRIES_4; ENTRIES_4; ENTRIES_4; ENTRIES_4
#define ENTRIES_64 ENTRIES_16; ENTRIES_16; ENTRIES_16; ENTRIES_16

// Each entry point tells receiver its number by its return address.
TEXT entries<>(SB), NOSPLIT|NOFRAME, $0
	ENTRIES_64; ENTRIES_64; ENTRIES_64; ENTRIES_64
	INT $3

#define SAVE_FLOAT(i, register) MOVQ register, (incoming_floats+16*i)(SP)
#define SAVE_WORD(i, register) MOVQ register, (incoming_words+8*i)(SP)

// receiver makes an incoming, passes it to the callback of the face that is the first argument,
// and returns the result to the entry point's caller in both result registers.
TEXT receiver<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $incoming__size, SP
	SAVE_WORD(0, DI); SAVE_WORD(1, SI); SAVE_WORD(2, DX); SAVE_WORD(3, CX); SAVE_WORD(4, R8); SAVE_WORD(5, R9)
	SAVE_FLOAT(0, X0); SAVE_FLOAT(1, X1); SAVE_FLOAT(2, X2); SAVE_FLOAT(3, X3)
	SAVE_FLOAT(4, X4); SAVE_FLOAT(5, X5); SAVE_FLOAT(6, X6); SAVE_FLOAT(7, X7)
	MOVQ (incoming__size+0)(SP), AX
	MOVQ AX, incoming_after(SP)
	MOVL $0, (incoming_arguments+arguments_wordAt)(SP)
	MOVL $incoming_floats, (incoming_arguments+arguments_floatAt)(SP)
	LEAQ (incoming__size+16)(SP), AX
	MOVQ AX, (incoming_arguments+arguments_stack)(SP)
	MOVQ SP, (incoming_arguments+arguments_registers)(SP)

	MOVQ face_callback(DI), DI
	MOVQ SP, SI
	XORL DX, DX
	XORL CX, CX
	CALL crosscall2(SB)
	MOVQ incoming_result(SP), AX
	MOVQ AX, X0
	ADDQ $(incoming__size+8), SP
	RET
