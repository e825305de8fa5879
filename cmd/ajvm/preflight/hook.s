#include "textflag.h"

// Of two symbols that may be duplicated the linker keeps the larger, so this one is padded.
TEXT runtime·check(SB), DUPOK|NOSPLIT|NOFRAME, $0-0
	JMP     ·refuseTightLimits(SB)
	PCALIGN $64
	RET
