#include "go_asm.h"
#include "textflag.h"

#define SUM X0
#define LOW X1
#define MIDDLE X2
#define HIGH X3
#define TERM X4
#define SPARE X5
#define REVERSE X6
#define MODULUS X7

#define CLEAR \
	PXOR LOW, LOW; PXOR MIDDLE, MIDDLE; PXOR HIGH, HIGH

#define PART(halves, factor, into) \
	MOVO TERM, SPARE; PCLMULQDQ $halves, factor, SPARE; PXOR SPARE, into

// MULTIPLY adds TERM times factor to the 256 bits in LOW, MIDDLE and HIGH.
#define MULTIPLY(factor) \
	PART(0x00, factor, LOW); PART(0x01, factor, MIDDLE); PART(0x10, factor, MIDDLE); PART(0x11, factor, HIGH)

// FOLD is Montgomery's step: it clears 64 bits of from with a multiple of the modulus, and carries the rest on.
#define FOLD(from, into) \
	PSHUFD $0x4e, from, SPARE; PCLMULQDQ $0x00, MODULUS, from; PXOR SPARE, into; PXOR from, into

#define REDUCE(result) \
	FOLD(LOW, MIDDLE); FOLD(MIDDLE, HIGH); MOVO HIGH, result

#define NEXT_POWER(last, result) \
	CLEAR; MOVO last, TERM; MULTIPLY(X8); REDUCE(result)

#define BLOCK(offset) \
	MOVOU offset(SI), TERM; PSHUFB REVERSE, TERM

// Four blocks share one reduction, each multiplied by its power of the key, X8 to X11.
TEXT ·absorb(SB), NOSPLIT, $0-40
	MOVQ  sum+0(FP), DI
	MOVQ  key+8(FP), AX
	MOVQ  blocks_base+16(FP), SI
	MOVQ  blocks_len+24(FP), CX
	MOVOU (DI), SUM
	MOVOU (AX), X8
	MOVQ  $const_polynomial, AX
	MOVQ  AX, MODULUS
	MOVQ  $0x08090a0b0c0d0e0f, AX
	MOVQ  AX, REVERSE
	MOVQ  $0x0001020304050607, AX
	MOVQ  AX, SPARE
	PUNPCKLQDQ SPARE, REVERSE
	CMPQ  CX, $128
	JB    one
	NEXT_POWER(X8, X9)
	NEXT_POWER(X9, X10)
	NEXT_POWER(X10, X11)

four:
	CLEAR
	BLOCK(48)
	MULTIPLY(X8)
	BLOCK(32)
	MULTIPLY(X9)
	BLOCK(16)
	MULTIPLY(X10)
	BLOCK(0)
	PXOR SUM, TERM
	MULTIPLY(X11)
	REDUCE(SUM)
	ADDQ $64, SI
	SUBQ $64, CX
	JZ   done
	CMPQ CX, $64
	JAE  four

one:
	CLEAR
	BLOCK(0)
	PXOR SUM, TERM
	MULTIPLY(X8)
	REDUCE(SUM)
	ADDQ $16, SI
	SUBQ $16, CX
	JNZ  one

done:
	MOVOU SUM, (DI)
	RET
