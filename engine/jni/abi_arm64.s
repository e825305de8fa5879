#include "go_asm.h"
#include "textflag.h"

TEXT ·addresses(SB), NOSPLIT, $0-16
	MOVD $caller<>(SB), R0
	MOVD R0, caller+0(FP)
	MOVD $entries<>(SB), R0
	MOVD R0, entries+8(FP)
	RET

#define LOAD_FLOATS(i, first, second) FLDPD (outgoing_floats+8*i)(R19), (first, second)
#define LOAD_WORDS(i, first, second) LDP (outgoing_words+8*i)(R19), (first, second)

// caller is a C function that takes an *outgoing.
TEXT caller<>(SB), NOSPLIT|NOFRAME, $0
	SUB  $32, RSP
	STP  (R29, R30), 0(RSP)
	MOVD R19, 16(RSP)
	MOVD RSP, R29
	MOVD R0, R19

	ADD  $outgoing_stack, R19, R9
	MOVD outgoing_stackUsed(R19), R10
	SUB  R10<<3, R29, R11
	AND  $-16, R11 // the stack stays aligned to 16 bytes
	MOVD R11, RSP

copy:
	CBZ  R10, copied
	SUB  $1, R10
	MOVD (R9)(R10<<3), R12
	MOVD R12, (R11)(R10<<3)
	B    copy

copied:
	LOAD_WORDS(0, R0, R1); LOAD_WORDS(2, R2, R3); LOAD_WORDS(4, R4, R5); LOAD_WORDS(6, R6, R7)
	LOAD_FLOATS(0, F0, F1); LOAD_FLOATS(2, F2, F3); LOAD_FLOATS(4, F4, F5); LOAD_FLOATS(6, F6, F7)
	MOVD  outgoing_function(R19), R9
	CALL  (R9)
	MOVD  R0, outgoing_wordResult(R19)
	FMOVD F0, outgoing_floatResult(R19)

	MOVD R29, RSP
	LDP  0(RSP), (R29, R30)
	MOVD 16(RSP), R19
	ADD  $32, RSP
	RET

#define ENTRY MOVD R30, R9; CALL receiver<>(SB)
#define ENTRIES_4 ENTRY; ENTRY; ENTRY; ENTRY
#define ENTRIES_16 ENTRIES_4; ENTRIES_4; ENTRIES_4; ENTRIES_4
#define ENTRIES_64 ENTRIES_16; ENTRIES_16; ENTRIES_16; ENTRIES_16

// Each entry point tells receiver its number by its return address, and passes its caller's in R9.
TEXT entries<>(SB), NOSPLIT|NOFRAME, $0
	ENTRIES_64; ENTRIES_64; ENTRIES_64; ENTRIES_64
	BRK

#define SAVE_FLOAT(i, register) FMOVD register, (incoming_floats+16*i)(RSP)
#define SAVE_WORDS(i, first, second) STP (first, second), (incoming_words+8*i)(RSP)
#define SET_ADDRESS(field, offset) ADD $(offset), RSP, R9; MOVD R9, (incoming_arguments+field)(RSP)
#define SET_COUNT(field, count) MOVD $(count), R9; MOVW R9, (incoming_arguments+field)(RSP)

// receiver makes an incoming, passes it to the callback of the face that is the first argument,
// and returns the result to the entry point's caller in both result registers.
TEXT receiver<>(SB), NOSPLIT|NOFRAME, $0
	SUB $incoming__size, RSP
	STP (R9, R27), incoming_link(RSP)
	SAVE_WORDS(0, R0, R1); SAVE_WORDS(2, R2, R3); SAVE_WORDS(4, R4, R5); SAVE_WORDS(6, R6, R7)
	SAVE_FLOAT(0, F0); SAVE_FLOAT(1, F1); SAVE_FLOAT(2, F2); SAVE_FLOAT(3, F3)
	SAVE_FLOAT(4, F4); SAVE_FLOAT(5, F5); SAVE_FLOAT(6, F6); SAVE_FLOAT(7, F7)
	MOVD R30, incoming_after(RSP)
	SET_ADDRESS(arguments_stack, incoming__size)
	SET_ADDRESS(arguments_wordsEnd, incoming_floats)
	SET_ADDRESS(arguments_floatsEnd, incoming_after)
	SET_COUNT(arguments_wordAt, incoming_words-incoming_floats)
	SET_COUNT(arguments_floatAt, incoming_floats-incoming_after)

	MOVD  face_callback(R0), R0
	MOVD  RSP, R1
	MOVD  ZR, R2
	MOVD  ZR, R3
	CALL  crosscall2(SB)
	MOVD  incoming_result(RSP), R0
	FMOVD R0, F0
	LDP   incoming_link(RSP), (R30, R27)
	ADD   $incoming__size, RSP
	RET
