#include "textflag.h"

GLOBL previousBusHandler<>(SB), NOPTR, $8

TEXT ·busHandlers(SB), NOSPLIT, $0-16
	LEAQ ·onBusError(SB), AX
	MOVQ AX, ours+0(FP)
	LEAQ previousBusHandler<>(SB), AX
	MOVQ AX, previous+8(FP)
	RET

// The kernel passes the signal in DI, its siginfo in SI and the ucontext in DX, and restores every register afterwards.
TEXT ·onBusError(SB), NOSPLIT|NOFRAME, $0-0
	ADJSP $56
	MOVQ  DI, 32(SP)
	MOVQ  SI, 40(SP)
	MOVQ  DX, 48(SP)
	MOVQ  SI, 0(SP)
	MOVQ  DX, 8(SP)
	MOVQ  (TLS), AX
	MOVQ  AX, 16(SP)
	CALL  ·skipAccess(SB)
	MOVB  24(SP), CX
	MOVQ  32(SP), DI
	MOVQ  40(SP), SI
	MOVQ  48(SP), DX
	ADJSP $-56
	TESTB CX, CX
	JZ    pass
	RET

pass:
	MOVQ previousBusHandler<>(SB), AX
	JMP  AX
