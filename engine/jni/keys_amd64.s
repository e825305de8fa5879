//go:build !race

#include "go_asm.h"
#include "textflag.h"
#include "abi_amd64.h"

GLOBL keys<>(SB), NOPTR, $keys__size

TEXT ·findKeyHooks(SB), NOSPLIT, $0-8
	MOVQ h+0(FP), BX
	FIND(keys<>, keyHooks_keys)
	FIND(bindM<>, keyHooks_bindM)
	FIND(dropM<>, keyHooks_dropM)
	FIND(getEnv<>, keyHooks_getEnv)
	FIND(_cgo_bindm, keyHooks_binder)
	MOVQ _cgo_pthread_key_created(SB), AX
	MOVQ AX, keyHooks_keyExists(BX)
	RET

// bindM takes the M's g0, and makes it the thread's value of the key.
TEXT bindM<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ DI, SI
	MOVL keys<>+keys_m(SB), DI
	MOVQ keys<>+keys_setSpecific(SB), AX
	JMP  AX

// dropM is that key's destructor. A callback of no function gives the M of a g0 back.
TEXT dropM<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ DI, SI
	XORL DI, DI
	XORL DX, DX
	XORL CX, CX
	JMP  crosscall2(SB)

// getEnv answers for a thread whose newest JNIEnv is of this VM, and for the versions 1.2, 1.4, 1.6 and 1.8.
TEXT getEnv<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $24, SP
	MOVQ DI, 0(SP)
	MOVQ SI, 8(SP)
	MOVQ DX, 16(SP)
	MOVL keys<>+keys_env(SB), DI
	MOVQ keys<>+keys_getSpecific(SB), AX
	CALL AX
	MOVQ 0(SP), DI
	MOVQ 8(SP), SI
	MOVQ 16(SP), DX
	ADDQ $24, SP

	MOVQ  face_runtime(DI), R8
	TESTQ AX, AX
	JZ    slow
	CMPQ  R8, face_runtime(AX)
	JNE   slow
	LEAL  -0x10002(DX), CX
	ANDL  $~6, CX
	JNZ   slow
	MOVQ  AX, (SI)
	XORL  AX, AX
	RET

slow:
	MOVQ Runtime_askGoForEnv(R8), AX
	JMP  AX
