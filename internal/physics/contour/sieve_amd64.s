//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// First the vertices are placed, eight at a time. Then each that is near is tried against the edges, eight at a time.
//
//	BX   the sieve         Y0, Y1  the middle of a vertex's move      Y8, Y9  an axis, or the edges' normals
//	DI   the edges' cell   Y2, Y3  half of that move                  Y10 to Y14 are temporary
//	SI   the group         Y4, Y5  the vertex's inwards               Y15     all but the sign
//	R11  those near        Y6      the least cosine of that
//	R12  those that pass   Y7      half the range of heights
//
// A test leaves a number whose sign is set where it fails.

#define QUERY(field) (Sieve_query+field)(BX)
#define PLACED(field, index) (Sieve_placed+field)(BX)(index*4)
#define OCTAGON(side, field) (Cell_extent+extent_octagon+side*interval__size+field)(DI)

#define LOAD_AXIS(axisX, axisY) \
	VBROADCASTSS QUERY(axisX), Y8; \
	VBROADCASTSS QUERY(axisY), Y9

// ROTATE turns a group's two fields by the axis.
#define ROTATE(fromX, fromY, x, y) \
	VMULPS fromX(SI), Y8, x;   \
	VMULPS fromY(SI), Y9, Y12; \
	VSUBPS Y12, x, x;          \
	VMULPS fromX(SI), Y9, y;   \
	VMULPS fromY(SI), Y8, Y12; \
	VADDPS Y12, y, y

// BETWEEN adds to Y14 the test of a number against two sides of the octagon.
#define BETWEEN(value, side) \
	VBROADCASTSS OCTAGON(side, interval_middle), Y12; \
	VBROADCASTSS OCTAGON(side, interval_half), Y13;   \
	VSUBPS       Y12, value, Y12;                     \
	VANDPS       Y15, Y12, Y12;                       \
	VSUBPS       Y12, Y13, Y12;                       \
	VORPS        Y12, Y14, Y14

// IN_AREA tests one axis of a start and half a move. The move counts where Y13 says.
#define IN_AREA(start, half, area, result) \
	VANDPS       Y13, half, Y12;      \
	VADDPS       Y12, start, result;  \
	VANDPS       Y15, Y12, Y12;       \
	VANDPS       Y15, result, result; \
	VSUBPS       result, Y12, Y12;    \
	VBROADCASTSS QUERY(area), result; \
	VADDPS       Y12, result, result

// NOTE adds to a mask the group's vertices that have passed a test.
#define NOTE(test, mask) \
	VMOVMSKPS test, DX;  \
	XORL      $0xff, DX; \
	SHLQ      CX, DX;    \
	ORQ       DX, mask

// PRODUCT is the normal's dot product with (a, b) if it adds, and its cross product with (b, a) if it subtracts.
#define PRODUCT(a, give, b, result) \
	VMULPS a, Y8, result; \
	VMULPS b, Y9, Y14;    \
	give   Y14, result, result

// WITHIN tests whether a range, with its middle in Y12 and half of it in Y13, meets another that has its middle at 0.
#define WITHIN(half, result) \
	VANDPS Y15, Y12, Y12;  \
	VANDPS Y15, Y13, Y13;  \
	VADDPS half, Y13, Y13; \
	VSUBPS Y12, Y13, result

// TRY_EDGES tests the height, the place along the edge and the lean, for half of a group. Y10 is the middle height.
#define TRY_EDGES(at, failed) \
	VMOVUPS   (edgeGroup_normalX+at)(SI), Y8;      \
	VMOVUPS   (edgeGroup_normalY+at)(SI), Y9;      \
	PRODUCT(Y0, VADDPS, Y1, Y12);                  \
	VADDPS    (edgeGroup_offset+at)(SI), Y10, Y13; \
	VSUBPS    Y13, Y12, Y12;                       \
	PRODUCT(Y2, VADDPS, Y3, Y13);                  \
	WITHIN(Y7, Y11);                               \
	PRODUCT(Y1, VSUBPS, Y0, Y12);                  \
	VSUBPS    (edgeGroup_middle+at)(SI), Y12, Y12; \
	PRODUCT(Y3, VSUBPS, Y2, Y13);                  \
	WITHIN((edgeGroup_half+at)(SI), Y12);          \
	VORPS     Y12, Y11, Y11;                       \
	PRODUCT(Y4, VADDPS, Y5, Y12);                  \
	VSUBPS    Y6, Y12, Y12;                        \
	VORPS     Y12, Y11, Y11;                       \
	VMOVMSKPS Y11, failed

// func sift(s *Sieve, from, to *Cell)
TEXT ·sift(SB), NOSPLIT, $0-24
	MOVQ     s+0(FP), BX
	MOVQ     from+8(FP), SI
	MOVQ     to+16(FP), DI
	MOVQ     Cell_packed(SI), SI
	XORL     CX, CX
	XORL     R11, R11
	XORL     R12, R12
	VPCMPEQD Y15, Y15, Y15
	VPSRLD   $1, Y15, Y15

vertexGroups:
	LOAD_AXIS(sieveQuery_axisX, sieveQuery_axisY)
	ROTATE(vertexGroup_x, vertexGroup_y, Y0, Y1)
	ROTATE(vertexGroup_probeX, vertexGroup_probeY, Y10, Y11)
	ROTATE(vertexGroup_inwardsX, vertexGroup_inwardsY, Y4, Y5)
	VBROADCASTSS QUERY(sieveQuery_originX), Y12
	VBROADCASTSS QUERY(sieveQuery_originY), Y13
	VADDPS       Y12, Y0, Y0
	VADDPS       Y13, Y1, Y1
	VADDPS       Y12, Y10, Y10
	VADDPS       Y13, Y11, Y11
	LOAD_AXIS(sieveQuery_halfAxisX, sieveQuery_halfAxisY)
	ROTATE(vertexGroup_x, vertexGroup_y, Y2, Y3)
	VBROADCASTSS QUERY(sieveQuery_halfOriginX), Y12
	VBROADCASTSS QUERY(sieveQuery_halfOriginY), Y13
	VADDPS       Y12, Y2, Y2
	VADDPS       Y13, Y3, Y3

	VBROADCASTSS QUERY(sieveQuery_sweep), Y13
	IN_AREA(Y0, Y2, sieveQuery_areaX, Y8)
	IN_AREA(Y1, Y3, sieveQuery_areaY, Y9)
	VORPS        Y8, Y9, Y9
	NOTE(Y9, R11)

	VMOVAPS Y13, Y14 // in a sweep, every probe fails
	BETWEEN(Y10, 0)
	BETWEEN(Y11, 1)
	VADDPS  Y11, Y10, Y8
	VSUBPS  Y11, Y10, Y9
	BETWEEN(Y8, 2)
	BETWEEN(Y9, 3)
	NOTE(Y14, R12)

	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	VBROADCASTSS QUERY(sieveQuery_leanCos), Y6
	VMULPS       vertexGroup_sin(SI), Y6, Y6
	VBROADCASTSS QUERY(sieveQuery_leanSin), Y12
	VMULPS       vertexGroup_cos(SI), Y12, Y12
	VBROADCASTSS QUERY(sieveQuery_turn), Y13
	VADDPS       Y13, Y12, Y12
	VSUBPS       Y12, Y6, Y6
	VMOVUPS      Y0, PLACED(placedVertices_x, CX)
	VMOVUPS      Y1, PLACED(placedVertices_y, CX)
	VMOVUPS      Y2, PLACED(placedVertices_halfX, CX)
	VMOVUPS      Y3, PLACED(placedVertices_halfY, CX)
	VMOVUPS      Y4, PLACED(placedVertices_inwardsX, CX)
	VMOVUPS      Y5, PLACED(placedVertices_inwardsY, CX)
	VMOVUPS      Y6, PLACED(placedVertices_leastCos, CX)
	ADDL         $const_sieveLanes, CX
	ADDQ         $vertexGroup__size, SI
	CMPQ         CX, Sieve_vertices(BX)
	JLT          vertexGroups

	// The edge groups run from R8 to R9.
	MOVQ         Cell_packed(DI), R9
	MOVL         (Cell_extent+extent_firstEdge)(DI), AX
	LEAQ         (R9)(AX*4), R8
	MOVQ         (Cell_packed+8)(DI), AX
	LEAQ         (R9)(AX*4), R9
	VBROADCASTSS QUERY(sieveQuery_height), Y10
	VBROADCASTSS QUERY(sieveQuery_halfHeight), Y7
	ANDQ         Sieve_passed(BX), R11
	ANDQ         R11, R12
	TESTQ        R11, R11
	JZ           done

vertices:
	TZCNTQ       R11, AX
	VBROADCASTSS PLACED(placedVertices_x, AX), Y0
	VBROADCASTSS PLACED(placedVertices_y, AX), Y1
	VBROADCASTSS PLACED(placedVertices_halfX, AX), Y2
	VBROADCASTSS PLACED(placedVertices_halfY, AX), Y3
	VBROADCASTSS PLACED(placedVertices_inwardsX, AX), Y4
	VBROADCASTSS PLACED(placedVertices_inwardsY, AX), Y5
	VBROADCASTSS PLACED(placedVertices_leastCos, AX), Y6
	MOVQ         R8, SI
	XORL         CX, CX
	XORL         R10, R10                                // its set of edges

edgeGroups:
	TRY_EDGES(0, DX)
	TRY_EDGES(32, R13)
	SHLL $const_sieveLanes, R13
	ORL  R13, DX
	XORL $0xffff, DX
	SHLL CX, DX
	ORL  DX, R10
	XORL $const_edgeLanes, CX
	ADDQ $edgeGroup__size, SI
	CMPQ SI, R9
	JB   edgeGroups

	MOVL    R10, Sieve_edges(BX)(AX*4)
	MOVQ    R12, DX
	BTSQ    AX, DX
	TESTL   R10, R10
	CMOVQNE DX, R12
	LEAQ    -1(R11), DX
	ANDQ    DX, R11
	JNZ     vertices

done:
	MOVQ R12, Sieve_passed(BX)
	VZEROUPPER
	RET

#define FOUR_LINES(offset, base) \
	PREFETCHT0 (offset)(base);     \
	PREFETCHT0 (offset+64)(base);  \
	PREFETCHT0 (offset+128)(base); \
	PREFETCHT0 (offset+192)(base)

// func prefetch(next, later *Figure)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ       later+8(FP), AX
	FOUR_LINES(0, AX)
	PREFETCHT0 256(AX)
	MOVQ       next+0(FP), SI
	MOVQ       (Figure_sole+Cell_packed)(SI), AX
	MOVQ       (Figure_sole+Cell_Vertices)(SI), BX
	MOVQ       (Figure_sole+Cell_Edges)(SI), CX
	FOUR_LINES(0, AX)
	FOUR_LINES(256, AX)
	FOUR_LINES(512, AX)
	FOUR_LINES(0, BX)
	FOUR_LINES(256, BX)
	FOUR_LINES(0, CX)
	FOUR_LINES(256, CX)
	RET
