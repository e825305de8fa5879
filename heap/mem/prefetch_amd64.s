#include "go_asm.h"
#include "textflag.h"

TEXT ·Prefetch(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ from+0(FP), AX
	MOVQ to+8(FP), BX
	ANDQ $-const_CacheLine, AX

line:
	PREFETCHT0 (AX)
	ADDQ       $const_CacheLine, AX
	CMPQ       AX, BX
	JB         line
	RET
