#include "textflag.h"

// The library keeps its round keys as ints, whose bytes Z9 reverses.
#define KEY(at) \
	VBROADCASTI32X4 (at), Z8; VPSHUFB Z9, Z8, Z8

#define EACH(op) \
	op Z8, Z0, Z0; op Z8, Z1, Z1; op Z8, Z2, Z2; op Z8, Z3, Z3; op Z8, Z4, Z4; op Z8, Z5, Z5; op Z8, Z6, Z6; op Z8, Z7, Z7

#define LOAD \
	VMOVDQU64 (SI), Z0; VMOVDQU64 64(SI), Z1; VMOVDQU64 128(SI), Z2; VMOVDQU64 192(SI), Z3; \
	VMOVDQU64 256(SI), Z4; VMOVDQU64 320(SI), Z5; VMOVDQU64 384(SI), Z6; VMOVDQU64 448(SI), Z7

#define STORE \
	VMOVDQU64 Z0, (DI); VMOVDQU64 Z1, 64(DI); VMOVDQU64 Z2, 128(DI); VMOVDQU64 Z3, 192(DI); \
	VMOVDQU64 Z4, 256(DI); VMOVDQU64 Z5, 320(DI); VMOVDQU64 Z6, 384(DI); VMOVDQU64 Z7, 448(DI)

// COUNT makes the next four counter blocks from Z10, and APPLY adds the key stream.
#define COUNT(z) \
	VPSHUFB Z12, Z10, z; VPADDQ Z11, Z10, Z10

#define COUNTERS \
	COUNT(Z0); COUNT(Z1); COUNT(Z2); COUNT(Z3); COUNT(Z4); COUNT(Z5); COUNT(Z6); COUNT(Z7)

#define APPLY \
	VPXORQ (SI), Z0, Z0; VPXORQ 64(SI), Z1, Z1; VPXORQ 128(SI), Z2, Z2; VPXORQ 192(SI), Z3, Z3; \
	VPXORQ 256(SI), Z4, Z4; VPXORQ 320(SI), Z5, Z5; VPXORQ 384(SI), Z6, Z6; VPXORQ 448(SI), Z7, Z7; STORE

// LANES fills each quarter of a register with 128 bits.
#define LANES(low, high, x, z) \
	MOVQ low, AX; VMOVQ AX, x; MOVQ high, AX; VPINSRQ $1, AX, x, x; VSHUFI32X4 $0, z, z, z

// The keys from R8 up to R9 come first, and that at R10 last.
#define GROUPS(start, round, lastRound, finish) \
	LANES($0x0405060700010203, $0x0c0d0e0f08090a0b, X9, Z9); \
group: \
	start; \
	KEY(R8); \
	EACH(VPXORQ); \
	LEAQ 16(R8), AX; \
next: \
	KEY(AX); \
	EACH(round); \
	ADDQ $16, AX; \
	CMPQ AX, R9; \
	JB   next; \
	KEY(R10); \
	EACH(lastRound); \
	finish; \
	ADDQ $512, SI; \
	ADDQ $512, DI; \
	SUBQ $512, CX; \
	JNZ  group; \
	VZEROUPPER

TEXT ·encryptGroups(SB), NOSPLIT, $0-72
	MOVQ keys_base+0(FP), R8
	MOVQ keys_len+8(FP), R9
	MOVQ to_base+24(FP), DI
	MOVQ from_base+48(FP), SI
	MOVQ from_len+56(FP), CX
	LEAQ -16(R8)(R9*4), R9
	MOVQ R9, R10
	GROUPS(LOAD, VAESENC, VAESENCLAST, STORE)
	RET

// A schedule for decrypting starts with its last key.
TEXT ·decryptGroups(SB), NOSPLIT, $0-72
	MOVQ keys_base+0(FP), R10
	MOVQ keys_len+8(FP), R9
	MOVQ to_base+24(FP), DI
	MOVQ from_base+48(FP), SI
	MOVQ from_len+56(FP), CX
	LEAQ 16(R10), R8
	LEAQ (R10)(R9*4), R9
	GROUPS(LOAD, VAESDEC, VAESDECLAST, STORE)
	RET

DATA firstSteps<>+16(SB)/8, $1
DATA firstSteps<>+32(SB)/8, $2
DATA firstSteps<>+48(SB)/8, $3
GLOBL firstSteps<>(SB), RODATA|NOPTR, $64

TEXT ·countGroups(SB), NOSPLIT, $0-88
	MOVQ keys_base+0(FP), R8
	MOVQ keys_len+8(FP), R9
	MOVQ to_base+24(FP), DI
	MOVQ from_base+48(FP), SI
	MOVQ from_len+56(FP), CX
	MOVQ high+72(FP), BX
	MOVQ low+80(FP), DX
	LEAQ -16(R8)(R9*4), R9
	MOVQ R9, R10
	LANES(DX, BX, X10, Z10)
	VPADDQ firstSteps<>(SB), Z10, Z10
	LANES($4, $0, X11, Z11)
	LANES($0x08090a0b0c0d0e0f, $0x0001020304050607, X12, Z12)
	GROUPS(COUNTERS, VAESENC, VAESENCLAST, APPLY)
	RET
