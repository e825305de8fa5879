//go:build !race

#include "go_asm.h"
#include "textflag.h"
#include "abi_amd64.h"

TEXT ·findRoutines(SB), NOSPLIT, $0-8
	MOVQ q+0(FP), BX
	FIND(quickEntries<>, quickRoutines_entries)
	FIND(read32<>, quickRoutines_read32)
	FIND(read64<>, quickRoutines_read64)
	FIND(gate<>, quickRoutines_gate)
	FIND(fromCode<>, quickRoutines_fromCode)
	RET

TEXT ·callInPlace(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ o+0(FP), BX
	CALL_OUTGOING
	RET

TEXT quickEntries<>(SB), NOSPLIT|NOFRAME, $0
	ENTRIES(quickReceiver<>(SB))

// Where runtime.g has the limit that each Go function compares the stack pointer with.
#define g_stackguard0 16

// quickReceiver tries serveQuickly, and then the callback. It goes straight to the latter on a stack that
// Go does not know the end of, where Go's code would take itself for out of room.
TEXT quickReceiver<>(SB), NOSPLIT|NOFRAME, $0
	OPEN_INCOMING
	MOVQ  (TLS), AX
	TESTQ AX, AX
	JZ    slow
	LEAQ  -const_quickStack(SP), CX
	CMPQ  CX, g_stackguard0(AX)
	JLS   slow

	REWIND(1)
	MOVQ SP, AX
	SUBQ $72, SP
	SAVE_KEPT(24)
	MOVQ DI, 0(SP)
	MOVQ AX, 8(SP)
	CALL ·serveQuickly(SB)
	MOVB 16(SP), AX
	RESTORE_KEPT(24)
	ADDQ  $72, SP
	TESTB AX, AX
	JZ    slow
	CLOSE_INCOMING

slow:
	JMP jni_callBack(SB)

// READ is getField for a number in an instance, which is how most libraries find their own state. It takes
// a reference in SI and a fieldID in DX, and reads without stepping inside: the processor keeps loads in order,
// so if the thread's claim is still false afterwards, no collection has moved the object. That makes the load volatile too.
#define READ(load) \
	BTQ   $const_staticBit, DX; \
	JCS   slow; \
	MOVQ  (env_gateway+gateway_base)(DI), R8; \
	LEAQ  const_roots(R8), CX; \
	MOVL  SI, AX; \
	ANDL  $((1<<const_typeBits)-1), AX; \
	CMPL  AX, $const_local; \
	JNE   resolve; \
	MOVQ  env_handles(DI), CX; \
	MOVQ  (CX), CX; \
resolve: \
	MOVQ  SI, AX; \
	SHRQ  $const_typeBits, AX; \
	MOVL  (CX)(AX*4), AX; \
	TESTL AX, AX; \
	JZ    slow; \
	MOVL  DX, CX; \
	ADDQ  R8, CX; \
	load  (CX)(AX*8), AX; \
	MOVQ  env_claim(DI), CX; \
	CMPL  (CX), $0; \
	JNE   slow; \
	MOVQ  AX, X0; \
	RET; \
slow: \
	ENTRY(const_getIntField, quickReceiver<>(SB))

TEXT read32<>(SB), NOSPLIT|NOFRAME, $0
	READ(MOVL)

TEXT read64<>(SB), NOSPLIT|NOFRAME, $0
	READ(MOVQ)

// gate is a C function that takes a *gateway, and does what compiled.Enter does.
TEXT gate<>(SB), NOSPLIT|NOFRAME, $0
	SUBQ $56, SP
	SAVE_KEPT(0)
	MOVQ gateway_context(DI), R15
	MOVQ gateway_base(DI), R14
	MOVQ gateway_stub(DI), AX
	CALL AX
	RESTORE_KEPT(0)
	ADDQ $56, SP
	RET

#define SAVE_ARG(i, register) MOVQ register, (const_transferArgs+8*i)(R15)

// fromCode is the entry point of each method in C. It does what the Interpret stub does, but behind the gate
// it tries callQuickly before it leaves, and then does what the Return stub does.
TEXT fromCode<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ AX, const_transferValue(R15)
	SAVE_ARG(0, DX); SAVE_ARG(1, BX); SAVE_ARG(2, BP); SAVE_ARG(3, SI)
	SAVE_ARG(4, DI); SAVE_ARG(5, R8); SAVE_ARG(6, R9); SAVE_ARG(7, R10)
	MOVQ  SP, CX
	MOVQ  CX, const_transferSP(R15)
	MOVQ  const_transferGoSP(R15), SP
	MOVQ  const_contextGate(R15), DX
	TESTQ DX, DX
	JZ    leave

	SUBQ $64, SP
	MOVL AX, AX
	MOVQ const_bodies(R14)(AX*8), AX
	MOVQ DX, 0(SP)
	MOVQ R15, 8(SP) // a vm.Thread starts with its Context
	MOVQ AX, 16(SP)
	MOVQ CX, 40(SP)
	MOVQ R14, 48(SP)
	MOVQ R15, 56(SP)
	CALL ·callQuickly(SB)
	MOVQ 24(SP), AX
	MOVB 32(SP), DX
	MOVQ 40(SP), CX
	MOVQ 48(SP), R14
	MOVQ 56(SP), R15
	ADDQ $64, SP
	TESTB DX, DX // which clears the carry flag
	JZ    leave
	MOVQ  SP, const_transferGoSP(R15) // C may have called Java
	MOVQ  CX, SP
	RET

leave:
	MOVQ $const_called, const_transferReason(R15)
	RET
