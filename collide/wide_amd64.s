//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Box is one Y register: Min.X, Min.Y, Max.X, Max.Y.

#define FILL(name, value) \
	DATA name<>+0(SB)/8, value;  \
	DATA name<>+8(SB)/8, value;  \
	DATA name<>+16(SB)/8, value; \
	DATA name<>+24(SB)/8, value; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

FILL(lastBin, $0x405fc00000000000)  // 127.0
FILL(firstBin, $0xc060000000000000) // -128.0
FILL(byte0, $0x0000000000000000)
FILL(byte4, $0x0404040404040404)
FILL(byte8, $0x0808080808080808)
FILL(byte12, $0x0c0c0c0c0c0c0c0c)

DATA transpose<>+0(SB)/8, $0x0d0905010c080400
DATA transpose<>+8(SB)/8, $0x0f0b07030e0a0602
GLOBL transpose<>(SB), RODATA|NOPTR, $16

// RULER loads the origin and scale of the sieve at DI into Y8 and Y9.
#define RULER \
	VBROADCASTF128 wideSieve_origin(DI), Y8; \
	VBROADCASTF128 wideSieve_scale(DI), Y9

// BIN leaves a box's four bins in x, the low half of y, as 32-bit integers.
#define BIN(box, y, x) \
	VMOVUPD     box, y;               \
	VSUBPD      Y8, y, y;             \
	VMULPD      Y9, y, y;             \
	VMINPD      lastBin<>(SB), y, y;  \
	VMAXPD      firstBin<>(SB), y, y; \
	VCVTTPD2DQY y, x

// SIDES loads the bins of the sieve at DI into Y0 to Y7.
#define SIDES \
	VMOVDQU wideSieve_sides+0(DI), Y0;   \
	VMOVDQU wideSieve_sides+32(DI), Y1;  \
	VMOVDQU wideSieve_sides+64(DI), Y2;  \
	VMOVDQU wideSieve_sides+96(DI), Y3;  \
	VMOVDQU wideSieve_sides+128(DI), Y4; \
	VMOVDQU wideSieve_sides+160(DI), Y5; \
	VMOVDQU wideSieve_sides+192(DI), Y6; \
	VMOVDQU wideSieve_sides+224(DI), Y7

// NEAR sets a bit of AX for each of 64 places that is not apart from the box
// binned in X10. It spoils DX.
#define NEAR \
	VINSERTI128 $1, X10, Y10, Y10;      \
	VPSHUFB     byte0<>(SB), Y10, Y11;  \
	VPCMPGTB    Y4, Y11, Y12;           \
	VPCMPGTB    Y5, Y11, Y13;           \
	VPSHUFB     byte4<>(SB), Y10, Y11;  \
	VPCMPGTB    Y6, Y11, Y14;           \
	VPCMPGTB    Y7, Y11, Y11;           \
	VPOR        Y14, Y12, Y12;          \
	VPOR        Y11, Y13, Y13;          \
	VPSHUFB     byte8<>(SB), Y10, Y11;  \
	VPCMPGTB    Y11, Y0, Y14;           \
	VPCMPGTB    Y11, Y1, Y11;           \
	VPOR        Y14, Y12, Y12;          \
	VPOR        Y11, Y13, Y13;          \
	VPSHUFB     byte12<>(SB), Y10, Y11; \
	VPCMPGTB    Y11, Y2, Y14;           \
	VPCMPGTB    Y11, Y3, Y11;           \
	VPOR        Y14, Y12, Y12;          \
	VPOR        Y11, Y13, Y13;          \
	VPMOVMSKB   Y12, AX;                \
	VPMOVMSKB   Y13, DX;                \
	SHLQ        $32, DX;                \
	ORQ         DX, AX;                 \
	NOTQ        AX

#define BINSLOT(offset, y, x) \
	MOVL offset(SI)(BX*4), AX; \
	SHLQ $5, AX;               \
	BIN((R8)(AX*1), y, x)

// func measureAVX2(s *wideSieve, slots *[leafSize]int32, n int, boxes *Box)
TEXT ·measureAVX2(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), DI
	MOVQ slots+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ boxes+24(FP), R8
	RULER
	XORL BX, BX

four:
	BINSLOT(0, Y0, X0)
	BINSLOT(4, Y1, X1)
	BINSLOT(8, Y2, X2)
	BINSLOT(12, Y3, X3)
	VPACKSSDW X1, X0, X0
	VPACKSSDW X3, X2, X2
	VPACKSSWB X2, X0, X0
	VPSHUFB   transpose<>(SB), X0, X0
	VMOVD     X0, wideSieve_sides+0(DI)(BX*1)
	VPEXTRD   $1, X0, wideSieve_sides+64(DI)(BX*1)
	VPEXTRD   $2, X0, wideSieve_sides+128(DI)(BX*1)
	VPEXTRD   $3, X0, wideSieve_sides+192(DI)(BX*1)
	ADDQ      $4, BX
	CMPQ      BX, CX
	JLT       four
	VZEROUPPER
	RET

// func siftAVX2(s *wideSieve, queue *[leafSize]suspects, leaf int32, slots *[leafSize]int32, chosen, allowed uint64, boxes *Box, ahead *[leafSize]int32) int
TEXT ·siftAVX2(SB), NOSPLIT, $0-72
	MOVQ s+0(FP), DI
	MOVQ queue+8(FP), R9
	MOVL leaf+16(FP), R10
	MOVQ slots+24(FP), SI
	MOVQ chosen+32(FP), CX
	MOVQ allowed+40(FP), R11
	MOVQ boxes+48(FP), R8
	MOVQ ahead+56(FP), R13
	MOVQ wideSieve_used(DI), R12
	RULER
	SIDES

next:
	TZCNTQ  CX, AX // runs as BSF where there is no TZCNT, to the same effect
	MOVL    (R13)(AX*4), DX
	SHLQ    $5, DX
	PREFETCHT0 (R8)(DX*1)
	MOVL    (SI)(AX*4), BX
	MOVL    BX, suspects_slot(R9)
	MOVL    R10, suspects_leaf(R9)
	SHLQ    $5, BX
	BIN((R8)(BX*1), Y10, X10)
	NEAR
	LEAQ    suspects__size(R9), DX
	ANDQ    R12, AX
	ANDQ    R11, AX
	MOVQ    AX, suspects_mask(R9)
	CMOVQNE DX, R9
	LEAQ    1(R11)(R11*1), R11
	LEAQ    -1(CX), AX
	ANDQ    AX, CX
	JNE     next

	SUBQ queue+8(FP), R9
	SHRQ $4, R9
	MOVQ R9, ret+64(FP)
	VZEROUPPER
	RET

// func nearAVX2(s *wideSieve, b *Box) uint64
TEXT ·nearAVX2(SB), NOSPLIT, $0-24
	MOVQ s+0(FP), DI
	MOVQ b+8(FP), SI
	RULER
	SIDES
	BIN((SI), Y10, X10)
	NEAR
	ANDQ wideSieve_used(DI), AX
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

// func confirmAVX2(pairs *slotPair, queue *suspects, n int, leaves *leaf, boxes *Box) int
TEXT ·confirmAVX2(SB), NOSPLIT, $0-48
	MOVQ pairs+0(FP), DI
	MOVQ n+16(FP), R9
	SHLQ $4, R9
	ADDQ queue+8(FP), R9
	MOVQ leaves+24(FP), R11
	MOVQ boxes+32(FP), R8
	VPCMPEQQ X2, X2, X2

round:
	MOVQ R9, R10 // the end of the queue
	MOVQ queue+8(FP), SI
	MOVQ SI, R9  // where entries with more suspects go

entry:
	MOVQ    suspects_mask(SI), CX
	MOVQ    suspects_slot(SI), BX // and the leaf
	MOVL    suspects_leaf(SI), DX
	IMUL3Q  $leaf__size, DX, DX
	ADDQ    R11, DX
	TZCNTQ  CX, AX
	MOVL    leaf_slots(DX)(AX*4), AX
	MOVQ    BX, suspects_slot(R9)
	LEAQ    suspects__size(R9), R12
	LEAQ    -1(CX), DX
	ANDQ    DX, CX
	MOVQ    CX, suspects_mask(R9)
	CMOVQNE R12, R9

	MOVL    BX, CX
	CMPL    AX, BX
	CMOVLLT AX, BX
	CMOVLLT CX, AX
	MOVL    AX, (DI)
	MOVL    BX, 4(DI)
	SHLQ    $5, AX
	SHLQ    $5, BX
	VMOVUPD (R8)(AX*1), X0
	VMOVUPD (R8)(BX*1), X1
	VCMPPD  $1, 16(R8)(BX*1), X0, X0
	VCMPPD  $1, 16(R8)(AX*1), X1, X1
	VANDPD  X1, X0, X0
	LEAQ    8(DI), DX
	VTESTPD X2, X0
	CMOVQCS DX, DI

	ADDQ $suspects__size, SI
	CMPQ SI, R10
	JCS  entry
	CMPQ R9, queue+8(FP)
	JNE  round

	SUBQ pairs+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+40(FP)
	RET

// func scanAVX2(found *[leafSize]int32, slots *int32, n int, boxes, b *Box) int
TEXT ·scanAVX2(SB), NOSPLIT, $0-48
	MOVQ found+0(FP), DI
	MOVQ slots+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ boxes+24(FP), R8
	MOVQ b+32(FP), AX
	XORL BX, BX

	// With the Max half negated, all four sides must be below those in Y1.
	VPCMPEQQ   Y2, Y2, Y2
	VPSLLQ     $63, Y2, Y3
	VPERM2F128 $0x08, Y3, Y3, Y3
	VPERMPD    $0x4e, (AX), Y1
	VXORPD     Y3, Y1, Y1

slot:
	MOVL    -4(SI)(CX*4), AX
	MOVL    AX, (DI)(BX*4)
	SHLQ    $5, AX
	VXORPD  (R8)(AX*1), Y3, Y0
	VCMPPD  $1, Y1, Y0, Y0
	VTESTPD Y2, Y0
	ADCQ    $0, BX
	DECQ    CX
	JNE     slot

	MOVQ BX, ret+40(FP)
	VZEROUPPER
	RET
