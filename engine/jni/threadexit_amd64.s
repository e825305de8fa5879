#include "textflag.h"

TEXT ·goroutineClearer(SB), NOSPLIT, $0-8
	LEAQ clear<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET

TEXT clear<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ TLS, AX
	MOVQ $0, 0(AX)(TLS*1)
	RET
