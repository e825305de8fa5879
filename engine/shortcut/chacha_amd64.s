#include "textflag.h"

// Four registers hold the rows of a set of blocks, with one block in each 128 bits.
// The sets do not depend on one another, so the processor overlaps them.

#define QUARTERS(rotate, a, b, c, d) \
	VPADDD b, a, a; rotate(16, a, d); VPADDD d, c, c; rotate(12, c, b); \
	VPADDD b, a, a; rotate(8, a, d); VPADDD d, c, c; rotate(7, c, b)

// Turning three rows makes columns of the diagonals.
#define COLUMNS(rotate, a, b, c, d) \
	QUARTERS(rotate, a, b, c, d); VPSHUFD $0x39, b, b; VPSHUFD $0x4e, c, c; VPSHUFD $0x93, d, d

#define DIAGONALS(rotate, a, b, c, d) \
	QUARTERS(rotate, a, b, c, d); VPSHUFD $0x93, b, b; VPSHUFD $0x4e, c, c; VPSHUFD $0x39, d, d

// blockNumbers has each block's distance from the first, in the place of its counter.
DATA blockNumbers<>+16(SB)/4, $1
DATA blockNumbers<>+32(SB)/4, $2
DATA blockNumbers<>+48(SB)/4, $3
DATA blockNumbers<>+64(SB)/4, $4
DATA blockNumbers<>+80(SB)/4, $5
DATA blockNumbers<>+96(SB)/4, $6
DATA blockNumbers<>+112(SB)/4, $7
DATA blockNumbers<>+128(SB)/4, $8
DATA blockNumbers<>+144(SB)/4, $9
DATA blockNumbers<>+160(SB)/4, $10
DATA blockNumbers<>+176(SB)/4, $11
DATA blockNumbers<>+192(SB)/4, $12
DATA blockNumbers<>+208(SB)/4, $13
DATA blockNumbers<>+224(SB)/4, $14
DATA blockNumbers<>+240(SB)/4, $15
GLOBL blockNumbers<>(SB), RODATA|NOPTR, $256

// START loads the set whose first block has this number, and FINISH adds the same to it.
#define START(spread, first, a, b, c, d) \
	spread (SI), a; spread 16(SI), b; spread 32(SI), c; spread 48(SI), d; VPADDD blockNumbers<>+(16*first)(SB), d, d

#define FINISH(spread, spare, first, a, b, c, d) \
	spread (SI), spare; VPADDD spare, a, a; spread 16(SI), spare; VPADDD spare, b, b; \
	spread 32(SI), spare; VPADDD spare, c, c; spread 48(SI), spare; VPADDD spare, d, d; \
	VPADDD blockNumbers<>+(16*first)(SB), d, d

#define STORE(extract, lane, block, a, b, c, d) \
	extract $lane, a, (64*block)(DI); extract $lane, b, (64*block+16)(DI); \
	extract $lane, c, (64*block+32)(DI); extract $lane, d, (64*block+48)(DI)

#define BY_SHIFTS(count, from, into) \
	VPXOR from, into, into; VPSLLD $count, into, Y12; VPSRLD $(32-count), into, into; VPOR Y12, into, into

#define END_TWO(first, a, b, c, d) \
	FINISH(VBROADCASTI128, Y12, first, a, b, c, d); \
	STORE(VEXTRACTI128, 0, first, a, b, c, d); STORE(VEXTRACTI128, 1, (first+1), a, b, c, d)

TEXT ·chachaSixBlocks(SB), NOSPLIT, $0-16
	MOVQ state+0(FP), SI
	MOVQ to+8(FP), DI
	START(VBROADCASTI128, 0, Y0, Y1, Y2, Y3)
	START(VBROADCASTI128, 2, Y4, Y5, Y6, Y7)
	START(VBROADCASTI128, 4, Y8, Y9, Y10, Y11)
	MOVL $10, CX

again:
	COLUMNS(BY_SHIFTS, Y0, Y1, Y2, Y3)
	COLUMNS(BY_SHIFTS, Y4, Y5, Y6, Y7)
	COLUMNS(BY_SHIFTS, Y8, Y9, Y10, Y11)
	DIAGONALS(BY_SHIFTS, Y0, Y1, Y2, Y3)
	DIAGONALS(BY_SHIFTS, Y4, Y5, Y6, Y7)
	DIAGONALS(BY_SHIFTS, Y8, Y9, Y10, Y11)
	DECL CX
	JNZ  again
	END_TWO(0, Y0, Y1, Y2, Y3)
	END_TWO(2, Y4, Y5, Y6, Y7)
	END_TWO(4, Y8, Y9, Y10, Y11)
	VZEROUPPER
	RET

#define BY_ROTATION(count, from, into) \
	VPXORD from, into, into; VPROLD $count, into, into

#define END_FOUR(first, a, b, c, d) \
	FINISH(VBROADCASTI32X4, Z16, first, a, b, c, d); \
	STORE(VEXTRACTI32X4, 0, first, a, b, c, d); STORE(VEXTRACTI32X4, 1, (first+1), a, b, c, d); \
	STORE(VEXTRACTI32X4, 2, (first+2), a, b, c, d); STORE(VEXTRACTI32X4, 3, (first+3), a, b, c, d)

TEXT ·chachaSixteenBlocks(SB), NOSPLIT, $0-16
	MOVQ state+0(FP), SI
	MOVQ to+8(FP), DI
	START(VBROADCASTI32X4, 0, Z0, Z1, Z2, Z3)
	START(VBROADCASTI32X4, 4, Z4, Z5, Z6, Z7)
	START(VBROADCASTI32X4, 8, Z8, Z9, Z10, Z11)
	START(VBROADCASTI32X4, 12, Z12, Z13, Z14, Z15)
	MOVL $10, CX

again:
	COLUMNS(BY_ROTATION, Z0, Z1, Z2, Z3)
	COLUMNS(BY_ROTATION, Z4, Z5, Z6, Z7)
	COLUMNS(BY_ROTATION, Z8, Z9, Z10, Z11)
	COLUMNS(BY_ROTATION, Z12, Z13, Z14, Z15)
	DIAGONALS(BY_ROTATION, Z0, Z1, Z2, Z3)
	DIAGONALS(BY_ROTATION, Z4, Z5, Z6, Z7)
	DIAGONALS(BY_ROTATION, Z8, Z9, Z10, Z11)
	DIAGONALS(BY_ROTATION, Z12, Z13, Z14, Z15)
	DECL CX
	JNZ  again
	END_FOUR(0, Z0, Z1, Z2, Z3)
	END_FOUR(4, Z4, Z5, Z6, Z7)
	END_FOUR(8, Z8, Z9, Z10, Z11)
	END_FOUR(12, Z12, Z13, Z14, Z15)
	VZEROUPPER
	RET
