#include "textflag.h"

#define ISHLD $9
#define ISH $11

TEXT ·AcquireFence(SB), NOSPLIT|NOFRAME, $0-0
	DMB ISHLD
	RET

TEXT ·FullFence(SB), NOSPLIT|NOFRAME, $0-0
	DMB ISH
	RET
