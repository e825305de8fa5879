#include "go_asm.h"
#include "textflag.h"

TEXT ·Prefetch(SB), NOSPLIT|NOFRAME, $0-16
	MOVD from+0(FP), R0
	MOVD to+8(FP), R1
	AND  $-const_CacheLine, R0

line:
	PRFM (R0), PLDL1KEEP
	ADD  $const_CacheLine, R0
	CMP  R1, R0
	BLO  line
	RET
