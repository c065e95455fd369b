//go:build !purego

// The passes of passes_amd64.h, which says what each of these is, for four lanes.

#include "textflag.h"

#define FILL_INERTIAS ·fillInertiasAVX2
#define FILL_ROWS ·fillRowsAVX2
#define WARM_START ·warmStartAVX2
#define SOLVE_WITH_BIAS ·solveWithBiasAVX2
#define RELAX ·relaxAVX2
#define SWEEP_RECOIL ·sweepRecoilAVX2
#define UNPACK ·unpackAVX2

#define WIDTH 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15

#define SET_UP

#define EACH_LANE(do) do(0); do(8); do(16); do(24)

#define GATHER(table, base, field, first, second, third, fourth) \
	MOVQ        (table+0)(base), R8;          \
	MOVQ        (table+8)(base), R9;          \
	MOVQ        (table+16)(base), R10;        \
	MOVQ        (table+24)(base), R11;        \
	VMOVUPD     (field)(R8), X14;             \
	VMOVUPD     (field)(R9), X15;             \
	VINSERTF128 $1, (field)(R10), Y14, Y14;   \
	VINSERTF128 $1, (field)(R11), Y15, Y15;   \
	VUNPCKLPD   Y15, Y14, first;              \
	VUNPCKHPD   Y15, Y14, second;             \
	VMOVUPD     (field+16)(R8), X14;          \
	VMOVUPD     (field+16)(R9), X15;          \
	VINSERTF128 $1, (field+16)(R10), Y14, Y14; \
	VINSERTF128 $1, (field+16)(R11), Y15, Y15; \
	VUNPCKLPD   Y15, Y14, third;              \
	VUNPCKHPD   Y15, Y14, fourth

#define SCATTER_TWO(field, first, second) \
	VUNPCKLPD    second, first, Y14;    \
	VUNPCKHPD    second, first, Y15;    \
	VMOVUPD      X14, (field)(R8);      \
	VMOVUPD      X15, (field)(R9);      \
	VEXTRACTF128 $1, Y14, (field)(R10); \
	VEXTRACTF128 $1, Y15, (field)(R11)

#define SCATTER(table, base, field, first, second, third, fourth) \
	MOVQ (table+0)(base), R8;          \
	MOVQ (table+8)(base), R9;          \
	MOVQ (table+16)(base), R10;        \
	MOVQ (table+24)(base), R11;        \
	SCATTER_TWO(field, first, second); \
	SCATTER_TWO(field+16, third, fourth)

#define WHERE_POSITIVE(of) \
	VXORPD Y15, Y15, Y15; \
	VCMPPD $1, of, Y15, Y15

#define NOTED_LANES(bits) VMOVMSKPD Y15, bits

#define SELECT(there, elsewhere, result) VBLENDVPD Y15, there, elsewhere, result

#include "passes_amd64.h"
