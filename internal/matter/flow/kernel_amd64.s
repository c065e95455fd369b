//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The drops follow kernel.go, with a word in each of four lanes. They go along the row
// in the first direction: "ahead" and "behind" are relative to it, and the macros take
// the shifts and lane rotations that mean those.
//
//	AX   the vector's first column     Y15  for each lane, the words left from it on
//	CX   the words left                Y14  the count of moves
//	BX   1 if the last pixel behind    Y13  the first slides' carry, rotated
//	     the vector is pushed          Y12  the open places' carry, rotated
//	SI   row      DI   below           Y11  zero
//	R8   sides    R9   floor           Y10  all ones
//	R10  sources  R11  down
//	R12  the first direction's mask    R13  the other's

// The order in which each direction takes the lanes.
DATA rightwards<>+8(SB)/8, $1
DATA rightwards<>+16(SB)/8, $2
DATA rightwards<>+24(SB)/8, $3
GLOBL rightwards<>(SB), RODATA|NOPTR, $32

DATA leftwards<>+0(SB)/8, $3
DATA leftwards<>+8(SB)/8, $2
DATA leftwards<>+16(SB)/8, $1
GLOBL leftwards<>(SB), RODATA|NOPTR, $32

#define REPEATED(name, even, odd) \
	DATA name<>+0(SB)/8, $even;  \
	DATA name<>+8(SB)/8, $odd;   \
	DATA name<>+16(SB)/8, $even; \
	DATA name<>+24(SB)/8, $odd;  \
	GLOBL name<>(SB), RODATA|NOPTR, $32

REPEATED(fours, 4, 4)
REPEATED(lowNibbles, 0x0f0f0f0f0f0f0f0f, 0x0f0f0f0f0f0f0f0f)
REPEATED(nibbleCounts, 0x0302020102010100, 0x0403030203020201)

// Immediates of VPERMQ that rotate the lanes, and of VPBLENDD that pick one.
#define ROTATE_RIGHT $0x93
#define ROTATE_LEFT $0x39
#define REVERSE $0x1b
#define LEFTMOST $0x03
#define RIGHTMOST $0xc0

// BEGIN expects the masks in BX and the drop in DX.
#define BEGIN(order, first, second) \
	MOVQ         drop_row(DX), SI;               \
	MOVQ         drop_below(DX), DI;             \
	MOVQ         drop_sides(DX), R8;             \
	MOVQ         drop_floor(DX), R9;             \
	MOVQ         drop_sources(DX), R10;          \
	MOVQ         masks_down(BX), R11;            \
	MOVQ         first(BX), R12;                 \
	MOVQ         second(BX), R13;                \
	MOVQ         (drop_run+span_to)(DX), CX;     \
	SUBQ         (drop_run+span_from)(DX), CX;   \
	VMOVQ        CX, X15;                        \
	VPBROADCASTQ X15, Y15;                       \
	VPSUBQ       order<>(SB), Y15, Y15;          \
	VPXOR        Y14, Y14, Y14;                  \
	VPXOR        Y13, Y13, Y13;                  \
	VPXOR        Y12, Y12, Y12;                  \
	VPXOR        Y11, Y11, Y11;                  \
	VPCMPEQQ     Y10, Y10, Y10;                  \
	XORL         BX, BX

// LOAD leaves below in Y1, free in Y2, the row in Y3, falling in Y4 and supported in
// Y5. Lanes past the run get no pixel and no free place.
#define LOAD \
	VPCMPGTQ Y11, Y15, Y0;       \
	VMOVDQU  (DI)(AX*8), Y1;     \
	VPOR     (R9)(AX*8), Y1, Y2; \
	VPANDN   Y0, Y2, Y2;         \
	VPAND    (SI)(AX*8), Y0, Y3; \
	VPAND    Y3, Y2, Y4;         \
	VPXOR    Y3, Y4, Y5

// ONLY_FALL is all that there is to do if no pixel is pushed, as in open air. It leaves
// the moves in Y5.
#define ONLY_FALL(BEHIND, ROTATE) \
	VPOR    Y4, Y1, Y1;          \
	VMOVDQU Y1, (DI)(AX*8);      \
	VPXOR   (SI)(AX*8), Y4, Y0;  \
	VMOVDQU Y0, (SI)(AX*8);      \
	VPOR    (R10)(AX*8), Y4, Y0; \
	VMOVDQU Y0, (R10)(AX*8);     \
	VMOVDQU Y4, (R11)(AX*8);     \
	VMOVDQU Y11, (R12)(AX*8);    \
	VMOVDQU Y11, (R13)(AX*8);    \
	VPOR    (R8)(AX*8), Y4, Y0;  \
	VPANDN  Y2, Y0, Y0;          \
	BEHIND  $63, Y0, Y0;         \
	VPERMQ  ROTATE, Y0, Y12;     \
	VMOVDQA Y4, Y5

// CARRY is a carry-lookahead adder over the lanes. It expects a bit for each lane, in
// order: in DX if its last pixel is pushed from within it, and in R14 if it is all
// falling, and so passes a push on. The top bit of a lane of Y6 says it gets a push.
#define CARRY(order) \
	LEAL         (BX)(DX*2), DX;      \
	ADDL         R14, DX;             \
	XORL         R14, DX;             \
	VMOVD        DX, X6;              \
	SHRL         $4, DX;              \
	MOVL         DX, BX;              \
	VPBROADCASTD X6, Y6;              \
	VPSRLVQ      order<>(SB), Y6, Y6; \
	VPSLLQ       $63, Y6, Y6

// WITH_CARRY sets dst to src moved a pixel ahead. saved keeps the carry for the next vector.
#define WITH_CARRY(AHEAD, BEHIND, ROTATE, HINDMOST, src, saved, dst) \
	BEHIND   $63, src, Y0;             \
	VPERMQ   ROTATE, Y0, Y0;           \
	VPBLENDD HINDMOST, saved, Y0, dst; \
	VMOVDQA  Y0, saved;                \
	AHEAD    $1, src, Y0;              \
	VPOR     Y0, dst, dst

// SLIDE expects the pushed pixels in Y5, and next is the offset of the word ahead. It
// leaves the first slides in Y8, the falls in Y4, the second slides in Y9, and in Y7
// the places that the first two take.
#define SLIDE(AHEAD, BEHIND, ROTATE, HINDMOST, next) \
	VMOVDQU  next(DI)(AX*8), Y7;                             \
	VPOR     next(R9)(AX*8), Y7, Y7;                         \
	VPOR     next(R8)(AX*8), Y7, Y7;                         \
	VPADDQ   Y10, Y15, Y0;                                   \
	VPCMPGTQ Y11, Y0, Y0;                                    \
	VPANDN   Y0, Y7, Y7;                                     \
	VMOVDQU  (R8)(AX*8), Y6;                                 \
	VPANDN   Y2, Y6, Y6;                                     \
	AHEAD    $63, Y7, Y7;                                    \
	BEHIND   $1, Y6, Y8;                                     \
	VPOR     Y7, Y8, Y8;                                     \
	VPAND    Y5, Y8, Y8;                                     \
	WITH_CARRY(AHEAD, BEHIND, ROTATE, HINDMOST, Y8, Y13, Y7); \
	VPOR     Y7, Y8, Y0;                                     \
	VPANDN   Y4, Y0, Y4;                                     \
	VPOR     Y4, Y7, Y7;                                     \
	VPANDN   Y6, Y7, Y6;                                     \
	WITH_CARRY(AHEAD, BEHIND, ROTATE, HINDMOST, Y6, Y12, Y9); \
	VPOR     Y4, Y8, Y5;                                     \
	VPANDN   Y3, Y5, Y3;                                     \
	VPAND    Y3, Y9, Y9

// STORE writes the results. The second slides that cross into the word behind are in
// Y2, and rotated in Y3. Those of the hindmost lane are left to the caller.
#define STORE(AHEAD, BEHIND, ROTATE_BACK, FOREMOST) \
	VMOVDQU  Y4, (R11)(AX*8);       \
	VMOVDQU  Y8, (R12)(AX*8);       \
	VMOVDQU  Y9, (R13)(AX*8);       \
	AHEAD    $63, Y9, Y2;           \
	VPERMQ   ROTATE_BACK, Y2, Y3;   \
	VPBLENDD FOREMOST, Y11, Y3, Y0; \
	VPOR     Y7, Y1, Y1;            \
	VPOR     Y0, Y1, Y1;            \
	BEHIND   $1, Y9, Y0;            \
	VPOR     Y0, Y1, Y1;            \
	VMOVDQU  Y1, (DI)(AX*8);        \
	VPOR     Y9, Y5, Y5;            \
	VPXOR    (SI)(AX*8), Y5, Y0;    \
	VMOVDQU  Y0, (SI)(AX*8);        \
	VPOR     (R10)(AX*8), Y5, Y0;   \
	VMOVDQU  Y0, (R10)(AX*8)

// TALLY adds the bit counts of Y5's words to Y14's, by looking up each nibble.
#define TALLY \
	VMOVDQU nibbleCounts<>(SB), Y1;   \
	VPSRLW  $4, Y5, Y0;               \
	VPAND   lowNibbles<>(SB), Y5, Y5; \
	VPAND   lowNibbles<>(SB), Y0, Y0; \
	VPSHUFB Y5, Y1, Y5;               \
	VPSHUFB Y0, Y1, Y0;               \
	VPADDB  Y5, Y0, Y0;               \
	VPSADBW Y11, Y0, Y0;              \
	VPADDQ  Y0, Y14, Y14

// TOTAL leaves the sum of Y14's lanes in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y14, X0; \
	VPADDQ       X14, X0, X0; \
	VPSRLDQ      $8, X0, X1;  \
	VPADDQ       X1, X0, X0;  \
	VMOVQ        X0, AX;      \
	VZEROUPPER

// func dropRightFirstAVX2(m *masks, d *drop) (moved int)
TEXT ·dropRightFirstAVX2(SB), NOSPLIT, $0-24
	MOVQ m+0(FP), BX
	MOVQ d+8(FP), DX
	MOVQ (drop_run+span_from)(DX), AX
	BEGIN(rightwards, masks_right, masks_left)

loop:
	LOAD
	TESTL  BX, BX
	JNZ    pushing
	VPTEST Y5, Y5
	JNZ    pushing
	ONLY_FALL(VPSRLQ, ROTATE_RIGHT)
	JMP    next

pushing:
	// The push within each lane, and then that from the lane before.
	VPSLLQ    $1, Y5, Y0
	VPAND     Y4, Y0, Y0
	VPADDQ    Y4, Y0, Y0
	VPANDN    Y4, Y0, Y0
	VPOR      Y0, Y5, Y5
	VMOVMSKPD Y5, DX
	VPCMPEQQ  Y10, Y4, Y0
	VMOVMSKPD Y0, R14
	CARRY(rightwards)
	VPSRLQ    $63, Y6, Y6
	VPADDQ    Y4, Y6, Y6
	VPANDN    Y4, Y6, Y6
	VPOR      Y6, Y5, Y5

	SLIDE(VPSLLQ, VPSRLQ, ROTATE_RIGHT, LEFTMOST, 8)
	STORE(VPSLLQ, VPSRLQ, ROTATE_LEFT, RIGHTMOST)
	VMOVQ  X2, DX
	ORQ    DX, -8(DI)(AX*8)

next:
	TALLY
	VPSUBQ fours<>(SB), Y15, Y15
	ADDQ   $4, AX
	SUBQ   $4, CX
	JGT    loop

	TOTAL
	MOVQ AX, moved+16(FP)
	RET

// FILL_LEFT is a round of fillLeft, with the seeds in Y6 and the way through in Y7.
#define FILL_LEFT(distance) \
	VPSRLQ $distance, Y6, Y0; \
	VPAND  Y7, Y0, Y0;        \
	VPOR   Y0, Y6, Y6;        \
	VPSRLQ $distance, Y7, Y0; \
	VPAND  Y0, Y7, Y7

// func dropLeftFirstAVX2(m *masks, d *drop) (moved int)
TEXT ·dropLeftFirstAVX2(SB), NOSPLIT, $0-24
	MOVQ m+0(FP), BX
	MOVQ d+8(FP), DX
	MOVQ (drop_run+span_to)(DX), AX
	SUBQ $4, AX
	BEGIN(leftwards, masks_left, masks_right)

loop:
	LOAD
	TESTL  BX, BX
	JNZ    pushing
	VPTEST Y5, Y5
	JNZ    pushing
	ONLY_FALL(VPSLLQ, ROTATE_LEFT)
	JMP    next

pushing:
	// A lane's leftmost pixel is pushed if its lowest bit that is not falling, which
	// adding 1 sets, is supported.
	VPERMQ    REVERSE, Y4, Y6
	VPCMPEQQ  Y10, Y6, Y6
	VMOVMSKPD Y6, R14
	VPSUBQ    Y10, Y4, Y0
	VPAND     Y5, Y0, Y0
	VPCMPEQQ  Y11, Y0, Y0
	VPERMQ    REVERSE, Y0, Y0
	VMOVMSKPD Y0, DX
	XORL      $15, DX
	CARRY(leftwards)
	VPAND     Y4, Y6, Y6
	VPOR      Y5, Y6, Y6
	VMOVDQA   Y4, Y7
	FILL_LEFT(1)
	FILL_LEFT(2)
	FILL_LEFT(4)
	FILL_LEFT(8)
	VPTEST    Y7, Y7
	JZ        filled
	FILL_LEFT(16)
	FILL_LEFT(32)

filled:
	VMOVDQA Y6, Y5

	SLIDE(VPSRLQ, VPSLLQ, ROTATE_LEFT, RIGHTMOST, -8)
	STORE(VPSRLQ, VPSLLQ, ROTATE_RIGHT, LEFTMOST)
	VMOVQ  X3, DX
	ORQ    DX, 32(DI)(AX*8)

next:
	TALLY
	VPSUBQ fours<>(SB), Y15, Y15
	SUBQ   $4, AX
	SUBQ   $4, CX
	JGT    loop

	TOTAL
	MOVQ AX, moved+16(FP)
	RET

// func swapAVX2(m *masks, row, below *uint64, from, to int)
//
// A move's two ends belong to no other move, so it does not matter that the words
// beside a vector may have had other bits flipped already.
TEXT ·swapAVX2(SB), NOSPLIT, $0-40
	MOVQ         m+0(FP), BX
	MOVQ         row+8(FP), SI
	MOVQ         below+16(FP), DI
	MOVQ         from+24(FP), AX
	MOVQ         to+32(FP), CX
	MOVQ         masks_down(BX), R11
	MOVQ         masks_left(BX), R12
	MOVQ         masks_right(BX), R13
	SUBQ         AX, CX
	VMOVQ        CX, X15
	VPBROADCASTQ X15, Y15
	VPSUBQ       rightwards<>(SB), Y15, Y15
	VPXOR        Y13, Y13, Y13
	VPXOR        Y12, Y12, Y12
	VPXOR        Y11, Y11, Y11

loop:
	VMOVDQU  (SI)(AX*8), Y1
	VMOVDQU  (DI)(AX*8), Y2
	VPCMPGTQ Y11, Y15, Y3

	// The flips of the falls in Y4, the left slides in Y5, and the right ones in Y6.
	VPXOR   Y1, Y2, Y4
	VPAND   (R11)(AX*8), Y4, Y4
	VPAND   Y3, Y4, Y4
	WITH_CARRY(VPSLLQ, VPSRLQ, ROTATE_RIGHT, LEFTMOST, Y2, Y12, Y5)
	VPXOR   Y1, Y5, Y5
	VPAND   (R12)(AX*8), Y5, Y5
	VPAND   Y3, Y5, Y5
	VMOVDQU 8(DI)(AX*8), Y6
	VPSLLQ  $63, Y6, Y6
	VPSRLQ  $1, Y2, Y0
	VPOR    Y0, Y6, Y6
	VPXOR   Y1, Y6, Y6
	VPAND   (R13)(AX*8), Y6, Y6
	VPAND   Y3, Y6, Y6

	VPXOR   Y4, Y1, Y1
	VPXOR   Y5, Y1, Y1
	VPXOR   Y6, Y1, Y1
	VMOVDQU Y1, (SI)(AX*8)

	WITH_CARRY(VPSLLQ, VPSRLQ, ROTATE_RIGHT, LEFTMOST, Y6, Y13, Y7)
	VPXOR    Y4, Y2, Y2
	VPXOR    Y7, Y2, Y2
	VPSRLQ   $1, Y5, Y0
	VPXOR    Y0, Y2, Y2
	VPSLLQ   $63, Y5, Y5
	VPERMQ   ROTATE_LEFT, Y5, Y0
	VPBLENDD RIGHTMOST, Y11, Y0, Y0
	VPXOR    Y0, Y2, Y2
	VMOVDQU  Y2, (DI)(AX*8)
	VMOVQ    X5, DX
	XORQ     DX, -8(DI)(AX*8)

	VPSUBQ fours<>(SB), Y15, Y15
	ADDQ   $4, AX
	SUBQ   $4, CX
	JGT    loop

	VZEROUPPER
	RET

// STRIDES turns the stride in BX from words into bytes, and puts three times that in DX.
#define STRIDES \
	SHLQ $3, BX;         \
	LEAQ (BX)(BX*2), DX; \
	XORL AX, AX

// func scatterUnrolled(first *uint64, stride int, rows *store.Plane)
TEXT ·scatterUnrolled(SB), NOSPLIT, $0-24
	MOVQ first+0(FP), DI
	MOVQ stride+8(FP), BX
	MOVQ rows+16(FP), SI
	STRIDES

loop:
	MOVQ (SI)(AX*8), R8
	MOVQ 8(SI)(AX*8), R9
	MOVQ 16(SI)(AX*8), R10
	MOVQ 24(SI)(AX*8), R11
	MOVQ R8, (DI)
	MOVQ R9, (DI)(BX*1)
	MOVQ R10, (DI)(BX*2)
	MOVQ R11, (DI)(DX*1)
	LEAQ (DI)(BX*4), DI
	ADDQ $4, AX
	CMPQ AX, $64
	JLT  loop
	RET

// func gatherAVX2(first *uint64, stride int, rows *store.Plane)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-24
	MOVQ first+0(FP), SI
	MOVQ stride+8(FP), BX
	MOVQ rows+16(FP), DI
	STRIDES

loop:
	VMOVQ       (SI), X0
	VMOVQ       (SI)(BX*2), X1
	VMOVHPD     (SI)(BX*1), X0, X0
	VMOVHPD     (SI)(DX*1), X1, X1
	VINSERTI128 $1, X1, Y0, Y0
	VMOVDQU     Y0, (DI)(AX*8)
	LEAQ        (SI)(BX*4), SI
	ADDQ        $4, AX
	CMPQ        AX, $64
	JLT         loop

	VZEROUPPER
	RET
