#include "textflag.h"

TEXT ·toHalf(SB), NOSPLIT, $0-10
	VMOVSS    x+0(FP), X0
	VCVTPS2PH $0, X0, X0
	VMOVD     X0, AX
	MOVW      AX, ret+8(FP)
	RET

TEXT ·fromHalf(SB), NOSPLIT, $0-12
	MOVWLZX   x+0(FP), AX
	VMOVD     AX, X0
	VCVTPH2PS X0, X0
	VMOVSS    X0, ret+8(FP)
	RET
