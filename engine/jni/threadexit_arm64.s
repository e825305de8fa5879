#include "textflag.h"

TEXT ·goroutineClearer(SB), NOSPLIT, $0-8
	MOVD $clear<>(SB), R0
	MOVD R0, ret+0(FP)
	RET

// save_g changes only R0 and R27. C expects that, g and the link to be kept.
TEXT clear<>(SB), NOSPLIT|NOFRAME, $0
	MOVD R27, R1
	MOVD g, R2
	MOVD R30, R3
	MOVD ZR, g
	CALL runtime·save_g(SB)
	MOVD R1, R27
	MOVD R2, g
	MOVD R3, R30
	RET
