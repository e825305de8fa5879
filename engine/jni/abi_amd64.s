#include "go_asm.h"
#include "textflag.h"
#include "abi_amd64.h"

TEXT ·addresses(SB), NOSPLIT, $0-16
	LEAQ caller<>(SB), AX
	MOVQ AX, caller+0(FP)
	LEAQ entries<>(SB), AX
	MOVQ AX, entries+8(FP)
	RET

// caller is a C function that takes an *outgoing.
TEXT caller<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $16, SP
	MOVQ BX, 0(SP)
	MOVQ R12, 8(SP)
	MOVQ DI, BX
	CALL_OUTGOING
	MOVQ 0(SP), BX
	MOVQ 8(SP), R12
	ADDQ $16, SP
	RET

TEXT entries<>(SB), NOSPLIT|NOFRAME, $0
	ENTRIES(receiver<>(SB))

TEXT receiver<>(SB), NOSPLIT|NOFRAME, $0
	OPEN_INCOMING
	SAVE_FLOAT(1, X1); SAVE_FLOAT(2, X2); SAVE_FLOAT(3, X3)
	SAVE_FLOAT(4, X4); SAVE_FLOAT(5, X5); SAVE_FLOAT(6, X6); SAVE_FLOAT(7, X7)
	JMP jni_callBack(SB)

// callBack passes the incoming on the stack to the callback of the face that is its first argument.
TEXT jni_callBack(SB), NOSPLIT|NOFRAME, $0
	REWIND(0)
	LEAQ (incoming__size+8)(SP), AX
	MOVQ AX, (incoming_arguments+arguments_stack)(SP)
	MOVQ incoming_words(SP), DI
	MOVQ face_callback(DI), DI
	MOVQ SP, SI
	XORL DX, DX
	XORL CX, CX
	CALL crosscall2(SB)
	CLOSE_INCOMING
