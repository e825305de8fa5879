#include "textflag.h"

DATA distances<>+0(SB)/8, $0x191a1b1c1d1e1f20
DATA distances<>+8(SB)/8, $0x1112131415161718
DATA distances<>+16(SB)/8, $0x090a0b0c0d0e0f10
DATA distances<>+24(SB)/8, $0x0102030405060708
GLOBL distances<>(SB), RODATA|NOPTR, $32

TEXT ·sumLanes(SB), NOSPLIT, $0-48
	MOVQ     data_base+24(FP), SI
	MOVQ     data_len+32(FP), CX
	ADDQ     SI, CX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPXOR    Y2, Y2, Y2
	VPXOR    Y3, Y3, Y3
	VMOVDQU  distances<>(SB), Y4
	VPCMPEQW Y5, Y5, Y5
	VPSRLW   $15, Y5, Y5 // ones

next:
	VMOVDQU    (SI), Y6
	VPADDQ     Y0, Y1, Y1
	VPSADBW    Y3, Y6, Y7
	VPADDQ     Y7, Y0, Y0
	VPMADDUBSW Y4, Y6, Y6
	VPMADDWD   Y5, Y6, Y6
	VPADDD     Y6, Y2, Y2
	ADDQ       $32, SI
	CMPQ       SI, CX
	JB         next

	MOVQ    sums+0(FP), AX
	VMOVDQU Y0, (AX)
	MOVQ    earlier+8(FP), AX
	VMOVDQU Y1, (AX)
	MOVQ    weighted+16(FP), AX
	VMOVDQU Y2, (AX)
	VZEROUPPER
	RET
