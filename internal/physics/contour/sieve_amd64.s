//go:build !purego

#include "go_asm.h"
#include "textflag.h"

//	BX  the query         Y0, Y1  the middle of each vertex's move   Y8, Y9  the edge's normal
//	SI  the group         Y2, Y3  half of that move                  Y10     the edge's bit
//	AX  the edge          Y4, Y5  the vertex's inwards               Y11     where it passes
//	DI  the group's sets  Y6      the least cosine of that with it   Y12, Y13, Y14 are temporary
//	CX  its first vertex  Y7      the edges that have passed         Y15     all but the sign

// ROTATE turns a group's two fields by an axis of the query.
#define ROTATE(axisX, axisY, fromX, fromY, x, y) \
	VBROADCASTSS axisX(BX), Y8;      \
	VBROADCASTSS axisY(BX), Y9;      \
	VMULPS       fromX(SI), Y8, x;   \
	VMULPS       fromY(SI), Y9, Y12; \
	VSUBPS       Y12, x, x;          \
	VMULPS       fromX(SI), Y9, y;   \
	VMULPS       fromY(SI), Y8, Y12; \
	VADDPS       Y12, y, y

#define ADD_FIELD(field, to) \
	VBROADCASTSS field(BX), Y12; \
	VADDPS       Y12, to, to

// PRODUCT is the normal's dot product with (a, b) if it adds, and its cross product with (b, a) if it subtracts.
#define PRODUCT(a, give, b, result) \
	VMULPS a, Y8, result; \
	VMULPS b, Y9, Y14;    \
	give   Y14, result, result

// WITHIN tells whether a range, with its middle in Y12 and half of it in Y13, meets another that has its middle at 0.
#define WITHIN(half, result) \
	VANDPS       Y15, Y12, Y12; \
	VANDPS       Y15, Y13, Y13; \
	VSUBPS       Y13, Y12, Y12; \
	VBROADCASTSS half, Y13;     \
	VCMPPS       $2, Y13, Y12, result

// func sift(q *sieveQuery, groups, edges []float32, sets *[mostSifted]EdgeSet) (near uint64)
TEXT ·sift(SB), NOSPLIT, $0-72
	MOVQ     q+0(FP), BX
	MOVQ     groups_base+8(FP), SI
	MOVQ     groups_len+16(FP), R8
	LEAQ     (SI)(R8*4), R8
	MOVQ     edges_base+32(FP), R9
	MOVQ     edges_len+40(FP), R10
	LEAQ     (R9)(R10*4), R10
	MOVQ     sets+56(FP), DI
	XORL     CX, CX
	XORL     R11, R11
	VPCMPEQD Y15, Y15, Y15
	VPSRLD   $1, Y15, Y15

groups:
	ROTATE(sieveQuery_axisX, sieveQuery_axisY, vertexGroup_x, vertexGroup_y, Y0, Y1)
	ADD_FIELD(sieveQuery_originX, Y0)
	ADD_FIELD(sieveQuery_originY, Y1)
	VANDPS       Y15, Y0, Y12
	VBROADCASTSS sieveQuery_areaX(BX), Y13
	VCMPPS       $2, Y13, Y12, Y11
	VANDPS       Y15, Y1, Y12
	VBROADCASTSS sieveQuery_areaY(BX), Y13
	VCMPPS       $2, Y13, Y12, Y12
	VANDPS       Y12, Y11, Y11
	VMOVMSKPS    Y11, DX
	TESTL        DX, DX
	JZ           next
	SHLQ         CX, DX
	ORQ          DX, R11

	ROTATE(sieveQuery_axisX, sieveQuery_axisY, vertexGroup_inwardsX, vertexGroup_inwardsY, Y4, Y5)
	ROTATE(sieveQuery_halfAxisX, sieveQuery_halfAxisY, vertexGroup_x, vertexGroup_y, Y2, Y3)
	ADD_FIELD(sieveQuery_halfOriginX, Y2)
	ADD_FIELD(sieveQuery_halfOriginY, Y3)
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	VBROADCASTSS sieveQuery_leanCos(BX), Y6
	VMULPS       vertexGroup_sin(SI), Y6, Y6
	VBROADCASTSS sieveQuery_leanSin(BX), Y12
	VMULPS       vertexGroup_cos(SI), Y12, Y12
	VBROADCASTSS sieveQuery_turn(BX), Y13
	VADDPS       Y13, Y12, Y12
	VSUBPS       Y12, Y6, Y6
	VPXOR        Y7, Y7, Y7
	MOVL         $1, DX
	MOVQ         R9, AX
	JMP          test

edges:
	VBROADCASTSS packedEdge_normalX(AX), Y8
	VBROADCASTSS packedEdge_normalY(AX), Y9

	// The height.
	PRODUCT(Y0, VADDPS, Y1, Y12)
	VBROADCASTSS packedEdge_offset(AX), Y13
	VSUBPS       Y13, Y12, Y12
	VBROADCASTSS sieveQuery_height(BX), Y13
	VSUBPS       Y13, Y12, Y12
	PRODUCT(Y2, VADDPS, Y3, Y13)
	WITHIN(sieveQuery_halfHeight(BX), Y11)

	// The place along the edge.
	PRODUCT(Y1, VSUBPS, Y0, Y12)
	VBROADCASTSS packedEdge_middle(AX), Y13
	VSUBPS       Y13, Y12, Y12
	PRODUCT(Y3, VSUBPS, Y2, Y13)
	WITHIN(packedEdge_half(AX), Y12)
	VANDPS       Y12, Y11, Y11

	// The lean.
	PRODUCT(Y4, VADDPS, Y5, Y12)
	VCMPPS $2, Y12, Y6, Y12
	VANDPS Y12, Y11, Y11

	VMOVD        DX, X10
	VPBROADCASTD X10, Y10
	VANDPS       Y10, Y11, Y11
	VORPS        Y11, Y7, Y7
	ROLL         $1, DX
	ADDQ         $packedEdge__size, AX

test:
	CMPQ    AX, R10
	JB      edges
	VMOVDQU Y7, (DI)(CX*4)

next:
	ADDL $const_sieveLanes, CX
	ADDQ $vertexGroup__size, SI
	CMPQ SI, R8
	JB   groups
	MOVQ R11, near+64(FP)
	VZEROUPPER
	RET
