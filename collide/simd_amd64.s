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

// QUANTIZER loads the origin and scale of the sieve at DI into Y8 and Y9.
#define QUANTIZER \
	VBROADCASTF128 simdSieve_origin(DI), Y8; \
	VBROADCASTF128 simdSieve_scale(DI), Y9

// BIN leaves the four bins of the box in a register in x, the low half of y, as 32-bit integers.
#define BIN(box, y, x) \
	VSUBPD      Y8, box, y;           \
	VMULPD      Y9, y, y;             \
	VMINPD      lastBin<>(SB), y, y;  \
	VMAXPD      firstBin<>(SB), y, y; \
	VCVTTPD2DQY y, x

// SIDES loads the bins of the sieve at DI into Y0 to Y7.
#define SIDES \
	VMOVDQU simdSieve_sides+0(DI), Y0;   \
	VMOVDQU simdSieve_sides+32(DI), Y1;  \
	VMOVDQU simdSieve_sides+64(DI), Y2;  \
	VMOVDQU simdSieve_sides+96(DI), Y3;  \
	VMOVDQU simdSieve_sides+128(DI), Y4; \
	VMOVDQU simdSieve_sides+160(DI), Y5; \
	VMOVDQU simdSieve_sides+192(DI), Y6; \
	VMOVDQU simdSieve_sides+224(DI), Y7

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

// BINSLOT bins the box in a slot, and keeps the least sides in Y4, the greatest in Y5.
#define BINSLOT(offset, y, x) \
	MOVL    offset(SI)(BX*4), AX; \
	SHLQ    $5, AX;               \
	VMOVUPD (R8)(AX*1), y;        \
	VMINPD  y, Y4, Y4;            \
	VMAXPD  y, Y5, Y5;            \
	BIN(y, y, x)

// func measureAVX2(s *simdSieve, slots *[leafSize]int32, n int, boxes, tight *Box)
TEXT ·measureAVX2(SB), NOSPLIT, $0-40
	MOVQ s+0(FP), DI
	MOVQ slots+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ boxes+24(FP), R8
	QUANTIZER
	XORL BX, BX
	MOVL (SI), AX
	SHLQ $5, AX
	VMOVUPD (R8)(AX*1), Y4
	VMOVUPD Y4, Y5

four:
	BINSLOT(0, Y0, X0)
	BINSLOT(4, Y1, X1)
	BINSLOT(8, Y2, X2)
	BINSLOT(12, Y3, X3)
	VPACKSSDW X1, X0, X0
	VPACKSSDW X3, X2, X2
	VPACKSSWB X2, X0, X0
	VPSHUFB   transpose<>(SB), X0, X0
	VMOVD     X0, simdSieve_sides+0(DI)(BX*1)
	VPEXTRD   $1, X0, simdSieve_sides+64(DI)(BX*1)
	VPEXTRD   $2, X0, simdSieve_sides+128(DI)(BX*1)
	VPEXTRD   $3, X0, simdSieve_sides+192(DI)(BX*1)
	ADDQ      $4, BX
	CMPQ      BX, CX
	JLT       four

	MOVQ     tight+32(FP), AX
	VBLENDPD $12, Y5, Y4, Y4
	VMOVUPD  Y4, (AX)
	VZEROUPPER
	RET

// OWN loads the bins of box BX of the sieve at DI into every byte of Y8 to Y11.
#define OWN \
	VPBROADCASTB simdSieve_sides+0(DI)(BX*1), Y8;    \
	VPBROADCASTB simdSieve_sides+64(DI)(BX*1), Y9;   \
	VPBROADCASTB simdSieve_sides+128(DI)(BX*1), Y10; \
	VPBROADCASTB simdSieve_sides+192(DI)(BX*1), Y11

// APART sets a bit of out for each of 32 boxes that is apart from that one.
#define APART(minX, minY, maxX, maxY, out) \
	VPCMPGTB  maxX, Y8, Y12;  \
	VPCMPGTB  maxY, Y9, Y13;  \
	VPOR      Y13, Y12, Y12;  \
	VPCMPGTB  Y10, minX, Y13; \
	VPCMPGTB  Y11, minY, Y14; \
	VPOR      Y14, Y13, Y13;  \
	VPOR      Y13, Y12, Y12;  \
	VPMOVMSKB Y12, out

// QUEUE writes at R9 the earlier boxes, in R11, that AX does not set apart from box
// BX, and keeps the entry if there are any. Then it goes on to the next box.
#define QUEUE \
	MOVL       (R13)(BX*4), DX;       \
	SHLQ       $5, DX;                \
	PREFETCHT0 (R8)(DX*1);            \
	MOVL       (SI)(BX*4), DX;        \
	ORQ        R10, DX;               \
	MOVQ       DX, candidates_slot(R9); \
	LEAQ       candidates__size(R9), DX; \
	NOTQ       AX;                    \
	ANDQ       R11, AX;               \
	MOVQ       AX, candidates_mask(R9); \
	CMOVQNE    DX, R9;                \
	LEAQ       1(R11)(R11*1), R11;    \
	INCQ       BX

// func siftOwnAVX2(s *simdSieve, queue *[leafSize]candidates, leaf int32, slots *[leafSize]int32, n int, boxes *Box, ahead *[leafSize]int32, aheadCount int) int
TEXT ·siftOwnAVX2(SB), NOSPLIT, $0-72
	MOVQ s+0(FP), DI
	MOVQ queue+8(FP), R9
	MOVL leaf+16(FP), R10
	SHLQ $32, R10
	MOVQ slots+24(FP), SI
	MOVQ n+32(FP), CX
	MOVQ boxes+40(FP), R8
	MOVQ ahead+48(FP), R13
	SIDES
	XORL BX, BX
	XORL R11, R11

	// The first 33 boxes have only the first 32 before them.
	MOVQ    $33, R12
	CMPQ    CX, R12
	CMOVQLT CX, R12

early:
	OWN
	APART(Y0, Y2, Y4, Y6, AX)
	QUEUE
	CMPQ BX, R12
	JLT  early
	JMP  more

late:
	OWN
	APART(Y0, Y2, Y4, Y6, AX)
	APART(Y1, Y3, Y5, Y7, DX)
	SHLQ $32, DX
	ORQ  DX, AX
	QUEUE

more:
	CMPQ BX, CX
	JLT  late

	// The leaf ahead may have more boxes than this one.
rest:
	MOVL       (R13)(BX*4), DX
	SHLQ       $5, DX
	PREFETCHT0 (R8)(DX*1)
	INCQ       BX
	CMPQ       BX, aheadCount+56(FP)
	JLT        rest

	SUBQ queue+8(FP), R9
	SHRQ $4, R9
	MOVQ R9, ret+64(FP)
	VZEROUPPER
	RET

// func siftAVX2(s *simdSieve, queue *[leafSize]candidates, leaf int32, slots *[leafSize]int32, chosen uint64, boxes *Box) int
TEXT ·siftAVX2(SB), NOSPLIT, $0-56
	MOVQ s+0(FP), DI
	MOVQ queue+8(FP), R9
	MOVL leaf+16(FP), R10
	MOVQ slots+24(FP), SI
	MOVQ chosen+32(FP), CX
	MOVQ boxes+40(FP), R8
	MOVQ simdSieve_used(DI), R12
	QUANTIZER
	SIDES

next:
	TZCNTQ  CX, AX // runs as BSF where there is no TZCNT, to the same effect
	MOVL    (SI)(AX*4), BX
	MOVL    BX, candidates_slot(R9)
	MOVL    R10, candidates_leaf(R9)
	SHLQ    $5, BX
	VMOVUPD (R8)(BX*1), Y10
	BIN(Y10, Y10, X10)
	NEAR
	LEAQ    candidates__size(R9), DX
	ANDQ    R12, AX
	MOVQ    AX, candidates_mask(R9)
	CMOVQNE DX, R9
	LEAQ    -1(CX), AX
	ANDQ    AX, CX
	JNE     next

	SUBQ queue+8(FP), R9
	SHRQ $4, R9
	MOVQ R9, ret+48(FP)
	VZEROUPPER
	RET

// func nearAVX2(s *simdSieve, b *Box) uint64
TEXT ·nearAVX2(SB), NOSPLIT, $0-24
	MOVQ s+0(FP), DI
	MOVQ b+8(FP), SI
	QUANTIZER
	SIDES
	VMOVUPD (SI), Y10
	BIN(Y10, Y10, X10)
	NEAR
	ANDQ simdSieve_used(DI), AX
	MOVQ AX, ret+16(FP)
	VZEROUPPER
	RET

// func expandCandidates(pairs *slotPair, queue *candidates, n int, leaves *leaf) int
TEXT ·expandCandidates(SB), NOSPLIT, $0-40
	MOVQ pairs+0(FP), DI
	MOVQ n+16(FP), R9
	SHLQ $4, R9
	ADDQ queue+8(FP), R9
	MOVQ leaves+24(FP), R11

round:
	MOVQ R9, R10 // the end of the queue
	MOVQ queue+8(FP), SI
	MOVQ SI, R9  // where entries with more candidates go

entry:
	MOVQ    candidates_mask(SI), CX
	MOVQ    candidates_slot(SI), BX // and the leaf
	MOVQ    BX, candidates_slot(R9)
	MOVQ    BX, DX
	SHRQ    $32, DX
	IMUL3Q  $leaf__size, DX, DX
	ADDQ    R11, DX
	TZCNTQ  CX, AX
	MOVL    leaf_slots(DX)(AX*4), AX
	MOVL    AX, (DI)
	MOVL    BX, 4(DI)
	ADDQ    $8, DI
	LEAQ    candidates__size(R9), R12
	LEAQ    -1(CX), DX
	ANDQ    DX, CX
	MOVQ    CX, candidates_mask(R9)
	CMOVQNE R12, R9
	ADDQ    $candidates__size, SI
	CMPQ    SI, R10
	JCS     entry
	CMPQ    R9, queue+8(FP)
	JNE     round

	SUBQ pairs+0(FP), DI
	SHRQ $3, DI
	MOVQ DI, ret+32(FP)
	RET

// func confirmAVX2(pairs *slotPair, n int, boxes *Box) int
TEXT ·confirmAVX2(SB), NOSPLIT, $0-32
	MOVQ     pairs+0(FP), DI
	MOVQ     DI, SI
	MOVQ     n+8(FP), CX
	LEAQ     (SI)(CX*8), R10
	MOVQ     boxes+16(FP), R8
	VPCMPEQQ X2, X2, X2
	XORL     R9, R9

pair:
	MOVL    (SI), AX
	MOVL    4(SI), BX
	MOVQ    (SI), CX
	MOVQ    CX, DX
	ROLQ    $32, DX
	CMPQ    DX, CX
	CMOVQCS DX, CX // the lower slot goes on top
	SHLQ    $5, AX
	SHLQ    $5, BX
	VMOVUPD (R8)(AX*1), X0
	VMOVUPD (R8)(BX*1), X1
	VCMPPD  $1, 16(R8)(BX*1), X0, X0
	VCMPPD  $1, 16(R8)(AX*1), X1, X1
	VANDPD  X1, X0, X0
	VTESTPD X2, X0
	JCC     apart // seldom, and a branch lets the next loads start sooner
	MOVQ    CX, (DI)(R9*8)
	INCQ    R9

apart:
	ADDQ    $8, SI
	CMPQ    SI, R10
	JCS     pair

	MOVQ R9, ret+24(FP)
	RET

// func scanAVX2(slots *int32, n int, boxes, b *Box) uint64
TEXT ·scanAVX2(SB), NOSPLIT, $0-40
	MOVQ slots+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ boxes+16(FP), R8
	MOVQ b+24(FP), AX
	XORL BX, BX

	// With the Max half negated, all four sides must be below those in Y1.
	VPCMPEQQ   Y2, Y2, Y2
	VPSLLQ     $63, Y2, Y3
	VPERM2F128 $0x08, Y3, Y3, Y3
	VPERMPD    $0x4e, (AX), Y1
	VXORPD     Y3, Y1, Y1

slot:
	MOVL    -4(SI)(CX*4), AX
	SHLQ    $5, AX
	VXORPD  (R8)(AX*1), Y3, Y0
	VCMPPD  $1, Y1, Y0, Y0
	VTESTPD Y2, Y0
	ADCQ    BX, BX
	DECQ    CX
	JNE     slot

	MOVQ BX, ret+32(FP)
	VZEROUPPER
	RET

// PREFETCH fetches the six cache lines that a leaf or a sieve can span.
#define PREFETCH(p) \
	PREFETCHT0 (p);    \
	PREFETCHT0 64(p);  \
	PREFETCHT0 128(p); \
	PREFETCHT0 192(p); \
	PREFETCHT0 256(p); \
	PREFETCHT0 (leaf__size-1)(p)

// func prefetchLeaf(n *node, l *leaf, s *simdSieve, tight *Box)
TEXT ·prefetchLeaf(SB), NOSPLIT, $0-32
	MOVQ       n+0(FP), AX
	PREFETCHT0 (AX)
	MOVQ       l+8(FP), AX
	PREFETCH(AX)
	MOVQ       s+16(FP), AX
	PREFETCH(AX)
	MOVQ       tight+24(FP), AX
	PREFETCHT0 (AX)
	RET

// VEC loads a Vec into both halves of y. It reads each coordinate alone, since a load that
// spans two recent stores would stall.
#define VEC(offset, base, y) \
	VBROADCASTSD offset(base), y;        \
	VBROADCASTSD (offset+8)(base), Y12;  \
	VBLENDPD     $10, Y12, y, y

// RAY loads a slabRay into Y8 to Y11, and zero into Y12.
#define RAY(r) \
	VEC((slabRay_box+Box_Min), r, Y8);  \
	VEC((slabRay_box+Box_Max), r, Y9);  \
	VEC(slabRay_inverse, r, Y10);       \
	VBROADCASTSD slabRay_limit(r), Y11; \
	VXORPD       Y12, Y12, Y12

// CROSSINGS loads the boxes at offsets a and b from R8. It leaves the times at which the
// ray crosses the planes of their Min corners in low, and of their Max corners in high.
#define CROSSINGS(a, b, lowX, low, highX, high) \
	VMOVUPD     (R8)(a*1), lowX;             \
	VINSERTF128 $1, (R8)(b*1), low, low;     \
	VMOVUPD     16(R8)(a*1), highX;          \
	VINSERTF128 $1, 16(R8)(b*1), high, high; \
	VSUBPD      Y9, low, low;                \
	VSUBPD      Y8, high, high;              \
	VMULPD      Y10, low, low;               \
	VMULPD      Y10, high, high

// OFFSETS leaves the offsets of boxes i and j of the group at BX in AX and DX.
#define OFFSETS(i, j) \
	MOVL (4*i)(SI)(BX*4), AX; \
	MOVL (4*j)(SI)(BX*4), DX; \
	SHLQ $5, AX;              \
	SHLQ $5, DX

// func entryTimesAVX2(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes *Box, r *slabRay) uint64
TEXT ·entryTimesAVX2(SB), NOSPLIT, $0-48
	MOVQ times+0(FP), DI
	MOVQ slots+8(FP), SI
	MOVQ n+16(FP), BX
	MOVQ boxes+24(FP), R8
	MOVQ r+32(FP), AX
	RAY(AX)
	XORL CX, CX
	DECQ BX
	ANDQ $-4, BX // the last group of four comes first, as the mask shifts left

group:
	OFFSETS(0, 2)
	CROSSINGS(AX, DX, X0, Y0, X1, Y1)
	OFFSETS(1, 3)
	CROSSINGS(AX, DX, X2, Y2, X3, Y3)
	VMINPD    Y0, Y1, Y4 // entries into the slabs: x0 y0 x2 y2
	VMAXPD    Y0, Y1, Y5 // exits
	VMINPD    Y2, Y3, Y6 // x1 y1 x3 y3
	VMAXPD    Y2, Y3, Y7
	VUNPCKLPD Y6, Y4, Y0 // x0 x1 x2 x3
	VUNPCKHPD Y6, Y4, Y1 // y0 y1 y2 y3
	VUNPCKLPD Y7, Y5, Y2
	VUNPCKHPD Y7, Y5, Y3
	VMAXPD    Y0, Y1, Y0
	VMAXPD    Y12, Y0, Y0
	VMINPD    Y2, Y3, Y2
	VMINPD    Y11, Y2, Y2
	VMOVUPD   Y0, (DI)(BX*8)
	VCMPPD    $2, Y2, Y0, Y0 // entry <= exit
	VMOVMSKPD Y0, AX
	SHLQ      $4, CX
	ORQ       AX, CX
	SUBQ      $4, BX
	JGE       group

	MOVQ CX, ret+40(FP)
	VZEROUPPER
	RET

// minSides are the places of Min.X of four boxes, and then of Min.Y. Those of Max differ by 2.
DATA minSides<>+0(SB)/8, $0x0d0905010c080400
GLOBL minSides<>(SB), RODATA|NOPTR, $8

// TWO loads boxes i and i+1 of the group at BX.
#define TWO(i, y, z) \
	OFFSETS(i, (i+1));          \
	VMOVUPD      (R8)(AX*1), y; \
	VINSERTF64X4 $1, (R8)(DX*1), z, z

// AXIS loads what the ray at R9 has for an axis: the sides of its box that lead and trail, and the inverse
// of its speed. It sets k if the ray goes backwards, and so meets the Max side of a box first.
#define AXIS(axis, lead, trail, inverse, k) \
	VBROADCASTSD (slabRay_inverse+axis)(R9), inverse;           \
	VPMOVQ2M     inverse, k;                                    \
	VBROADCASTSD (slabRay_box+Box_Max+axis)(R9), lead;          \
	VBROADCASTSD (slabRay_box+Box_Min+axis)(R9), trail;         \
	VBROADCASTSD (slabRay_box+Box_Min+axis)(R9), k, lead;       \
	VBROADCASTSD (slabRay_box+Box_Max+axis)(R9), k, trail

// func entryTimesAVX512(times *[leafSize]entryTime, slots *[leafSize]int32, n int, boxes *Box, r *slabRay) uint64
TEXT ·entryTimesAVX512(SB), NOSPLIT, $0-48
	MOVQ         times+0(FP), DI
	MOVQ         slots+8(FP), SI
	MOVQ         n+16(FP), BX
	MOVQ         boxes+24(FP), R8
	MOVQ         r+32(FP), R9
	AXIS(Vec_X, Z16, Z17, Z18, K1)
	AXIS(Vec_Y, Z19, Z20, Z21, K2)
	VBROADCASTSD slabRay_limit(R9), Z11
	VXORPD       Y12, Y12, Y12

	// Of four boxes in two registers, Z8 picks the near sides and Z9 the far ones: four on x, then four on y.
	KSHIFTRB     $4, K1, K1
	KSHIFTLB     $4, K2, K2
	KORB         K1, K2, K1
	MOVQ         $2, AX
	VPBROADCASTQ AX, Z10
	VPMOVZXBQ    minSides<>(SB), Z8
	VPXORQ       Z10, Z8, K1, Z8
	VPXORQ       Z10, Z8, Z9

	XORL CX, CX
	DECQ BX
	ANDQ $-8, BX

group:
	TWO(0, Y0, Z0)
	TWO(2, Y1, Z1)
	TWO(4, Y2, Z2)
	TWO(6, Y3, Z3)
	VMOVAPD    Z0, Z4
	VMOVAPD    Z2, Z6
	VPERMT2PD  Z1, Z8, Z0
	VPERMT2PD  Z1, Z9, Z4
	VPERMT2PD  Z3, Z8, Z2
	VPERMT2PD  Z3, Z9, Z6
	VSHUFF64X2 $0xee, Z2, Z0, Z1 // the near sides on y
	VSHUFF64X2 $0x44, Z2, Z0, Z0 // and on x
	VSHUFF64X2 $0xee, Z6, Z4, Z5 // the far ones
	VSHUFF64X2 $0x44, Z6, Z4, Z4
	VSUBPD     Z16, Z0, Z0
	VSUBPD     Z19, Z1, Z1
	VSUBPD     Z17, Z4, Z4
	VSUBPD     Z20, Z5, Z5
	VMULPD     Z18, Z0, Z0
	VMULPD     Z21, Z1, Z1
	VMULPD     Z18, Z4, Z4
	VMULPD     Z21, Z5, Z5
	VMAXPD     Z0, Z1, Z0
	VMAXPD     Z12, Z0, Z0
	VMINPD     Z4, Z5, Z4
	VMINPD     Z11, Z4, Z4
	VMOVUPD    Z0, (DI)(BX*8)
	VCMPPD     $2, Z4, Z0, K1    // entry <= exit
	KMOVB      K1, AX
	SHLQ       $8, CX
	ORQ        AX, CX
	SUBQ       $8, BX
	JGE        group

	MOVQ CX, ret+40(FP)
	VZEROUPPER
	RET

// ORDERED turns the bits of a float into an integer in the same order, by inverting those
// of a negative one below the sign. Each step of a descent waits for such a comparison,
// and that of floats takes longer.
#define ORDERED(bits, scratch) \
	MOVQ bits, scratch; \
	SARQ $63, scratch;  \
	SHRQ $1, scratch;   \
	XORQ scratch, bits

// OFFSET finds a node, which is 64 bytes long.
#define OFFSET(node, offset) \
	MOVL node, offset; \
	SHLQ $6, offset

// func nextLeafAVX2(s *nodeStack, nodes *node, r *slabRay) int32
TEXT ·nextLeafAVX2(SB), NOSPLIT, $0-28
	MOVQ s+0(FP), DI
	MOVQ nodes+8(FP), R8
	MOVQ r+16(FP), R9
	MOVQ nodeStack_count(DI), CX
	MOVQ slabRay_limit(R9), R10
	MOVQ (slabRay_box+Box_Min+Vec_X)(R9), R12
	MOVQ (slabRay_box+Box_Min+Vec_Y)(R9), R13
	ORDERED(R12, DX)
	ORDERED(R13, DX)
	RAY(R9)

pop:
	XORL   AX, AX // none
	TESTQ  CX, CX
	JEQ    done
	DECQ   CX
	IMUL3Q $pendingNode__size, CX, DX
	CMPQ   (nodeStack_entries+pendingNode_enter)(DI)(DX*1), R10
	JGT    pop
	MOVL   (nodeStack_entries+pendingNode_node)(DI)(DX*1), AX
	OFFSET(AX, SI)

descend:
	CMPL node_children(R8)(SI*1), $const_none
	JEQ  done
	CMPQ CX, $const_stackSize
	JEQ  done

	MOVL    node_children(R8)(SI*1), AX
	MOVL    (node_children+4)(R8)(SI*1), BX
	MOVQ    R12, R11
	CMPB    node_axis(R8)(SI*1), $0
	CMOVQNE R13, R11
	MOVQ    node_split(R8)(SI*1), SI
	ORDERED(SI, DX)
	MOVL    AX, DX
	CMPQ    R11, SI
	CMOVLGT BX, AX // the near child, for the low half of each register
	CMOVLGT DX, BX // the far one, for the high half
	OFFSET(AX, SI)
	OFFSET(BX, DX)
	CROSSINGS(SI, DX, X0, Y0, X1, Y1) // a node starts with its bounds

	VMINPD    Y0, Y1, Y2 // entries into the two slabs
	VMAXPD    Y0, Y1, Y3 // exits
	VMAXPD    Y12, Y2, Y2
	VMINPD    Y11, Y3, Y3
	VPERMILPD $5, Y2, Y4
	VMAXPD    Y4, Y2, Y2
	VCMPPD    $1, Y2, Y3, Y0 // an exit < the later entry: a miss
	VMOVMSKPD Y0, R11

	IMUL3Q       $pendingNode__size, CX, DX
	VEXTRACTF128 $1, Y2, X2
	VMOVSD       X2, (nodeStack_entries+pendingNode_enter)(DI)(DX*1)
	MOVL         BX, (nodeStack_entries+pendingNode_node)(DI)(DX*1)
	CMPL         R11, $4 // sets the carry unless the far child is missed
	ADCQ         $0, CX
	TESTL        $3, R11
	JEQ          descend
	JMP          pop

done:
	MOVQ CX, nodeStack_count(DI)
	MOVL AX, ret+24(FP)
	VZEROUPPER
	RET
