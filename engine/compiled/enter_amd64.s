#include "textflag.h"

// The stub moves to the Java stack, and comes back to this one to return.
// The frame makes the assembler save BP, and the ABI wrapper restores R14 and X15.
TEXT ·enter(SB), NOSPLIT, $8-24
	MOVQ context+0(FP), R15
	MOVQ base+8(FP), R14
	MOVQ stub+16(FP), AX
	CALL AX
	RET
