#include "go_asm.h"
#include "textflag.h"

// REPEAT fills a register with 32 bits, and LANES each of its halves with 128.
#define REPEAT(bits, x, y) \
	MOVL $bits, AX; VMOVD AX, x; VPBROADCASTD x, y

#define LANES(low, high, x, y) \
	MOVQ $low, AX; VMOVQ AX, x; MOVQ $high, AX; VPINSRQ $1, AX, x, x; VINSERTI128 $1, x, y, y

TEXT ·encodeVectors(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), BX
	MOVQ to_base+8(FP), DI
	MOVQ from_base+32(FP), SI
	MOVQ from_len+40(FP), CX
	XORL DX, DX
	SUBQ $28, CX
	JB   done
	VBROADCASTI128 alphabet_toChar(BX), Y2
	LANES(0x0405030401020001, 0x0a0b090a07080607, X3, Y3)
	REPEAT(0x0fc0fc00, X4, Y4)
	REPEAT(0x04000040, X5, Y5)
	REPEAT(0x003f03f0, X6, Y6)
	REPEAT(0x01000010, X7, Y7)
	REPEAT(0x33333333, X8, Y8)   // 51
	REPEAT(0x1a1a1a1a, X9, Y9)   // 26
	REPEAT(0x0d0d0d0d, X10, Y10) // 13

next:
	// Spread each three bytes over four, and shift their six-bit values into place by multiplying.
	VMOVDQU     (SI)(DX*1), X0
	VINSERTI128 $1, 12(SI)(DX*1), Y0, Y0
	VPSHUFB     Y3, Y0, Y0
	VPAND       Y4, Y0, Y1
	VPMULHUW    Y5, Y1, Y1
	VPAND       Y6, Y0, Y0
	VPMULLW     Y7, Y0, Y0
	VPOR        Y1, Y0, Y0

	VPSUBUSB Y8, Y0, Y1
	VPCMPGTB Y0, Y9, Y11
	VPAND    Y10, Y11, Y11
	VPOR     Y11, Y1, Y1
	VPSHUFB  Y1, Y2, Y1
	VPADDB   Y1, Y0, Y0
	VMOVDQU  Y0, (DI)
	ADDQ     $32, DI
	ADDQ     $24, DX
	CMPQ     DX, CX
	JBE      next
	VZEROUPPER

done:
	MOVQ DX, ret+56(FP)
	RET

TEXT ·decodeVectors(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), BX
	MOVQ to_base+8(FP), DI
	MOVQ from_base+32(FP), SI
	MOVQ from_len+40(FP), CX
	XORL DX, DX
	SUBQ $32, CX
	JB   done
	VBROADCASTI128 alphabet_valid(BX), Y2
	VBROADCASTI128 alphabet_toValue(BX), Y3
	VPBROADCASTB   alphabet_last(BX), Y4
	LANES(0x8040201008040201, 0, X5, Y5)
	LANES(0x090a040506000102, 0x000000000c0d0e08, X6, Y6)
	REPEAT(0x0f0f0f0f, X7, Y7)
	REPEAT(0x3f3f3f3f, X8, Y8)
	REPEAT(0x01400140, X9, Y9)
	REPEAT(0x00011000, X10, Y10)
	VPXOR Y13, Y13, Y13

next:
	// A character above 127 shuffles to zero, as a stranger does.
	VMOVDQU  (SI)(DX*1), Y0
	VPSRLD   $4, Y0, Y1
	VPAND    Y7, Y1, Y1
	VPSHUFB  Y0, Y2, Y11
	VPSHUFB  Y1, Y5, Y12
	VPAND    Y12, Y11, Y11
	VPCMPEQB Y13, Y11, Y11
	VPTEST   Y11, Y11
	JNZ      finish

	VPCMPEQB Y4, Y0, Y11
	VPSHUFB  Y1, Y3, Y1
	VPADDB   Y1, Y0, Y0
	VPOR     Y11, Y0, Y0
	VPAND    Y8, Y0, Y0

	// Join each four values in 24 bits, and store exactly the 12 bytes of each half.
	VPMADDUBSW   Y9, Y0, Y0
	VPMADDWD     Y10, Y0, Y0
	VPSHUFB      Y6, Y0, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, X0
	VMOVQ        X0, 12(DI)
	VPEXTRD      $2, X0, 20(DI)
	ADDQ         $24, DI
	ADDQ         $32, DX
	CMPQ         DX, CX
	JBE          next

finish:
	VZEROUPPER

done:
	MOVQ DX, ret+56(FP)
	RET

TEXT ·encodeWide(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), BX
	MOVQ to_base+8(FP), DI
	MOVQ from_base+32(FP), SI
	MOVQ from_len+40(FP), CX
	XORL DX, DX
	SUBQ $64, CX
	JB   done
	VMOVDQU64    alphabet_spread(BX), Z1
	VMOVDQU64    alphabet_chars(BX), Z2
	MOVQ         $0x3036242a1016040a, AX // where each value starts, in bits
	VPBROADCASTQ AX, Z3

next:
	VPERMB         (SI)(DX*1), Z1, Z0
	VPMULTISHIFTQB Z0, Z3, Z0
	VPERMB         Z2, Z0, Z0
	VMOVDQU64      Z0, (DI)
	ADDQ           $64, DI
	ADDQ           $48, DX
	CMPQ           DX, CX
	JBE            next
	VZEROUPPER

done:
	MOVQ DX, ret+56(FP)
	RET

TEXT ·decodeWide(SB), NOSPLIT, $0-64
	MOVQ a+0(FP), BX
	MOVQ to_base+8(FP), DI
	MOVQ from_base+32(FP), SI
	MOVQ from_len+40(FP), CX
	XORL DX, DX
	SUBQ $64, CX
	JB   done
	VMOVDQU64    alphabet_values(BX), Z2
	VMOVDQU64    alphabet_values+64(BX), Z3
	VMOVDQU64    alphabet_gather(BX), Z4
	MOVL         $0x01400140, AX
	VPBROADCASTD AX, Z5
	MOVL         $0x00011000, AX
	VPBROADCASTD AX, Z6
	MOVQ         $0xffffffffffff, AX
	KMOVQ        AX, K1

next:
	// A stranger has the top bit set, or its value has.
	VMOVDQU64  (SI)(DX*1), Z1
	VMOVDQA64  Z1, Z0
	VPERMI2B   Z3, Z2, Z0
	VPORQ      Z0, Z1, Z1
	VPMOVB2M   Z1, K2
	KORTESTQ   K2, K2
	JNZ        finish
	VPMADDUBSW Z5, Z0, Z0
	VPMADDWD   Z6, Z0, Z0
	VPERMB     Z0, Z4, Z0
	VMOVDQU8   Z0, K1, (DI)
	ADDQ       $48, DI
	ADDQ       $64, DX
	CMPQ       DX, CX
	JBE        next

finish:
	VZEROUPPER

done:
	MOVQ DX, ret+56(FP)
	RET
