//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the passes of contact_passes.go, with a pair in each of four lanes. Every sum and
// product is taken in the same order as there, and none is fused.
//
//	SI  the batch          Y0, Y1  A's velocity     Y6, Y7  A's velocity less B's
//	CX  the batches left   Y2      A's spin         Y8, Y9  the impulse on A so far
//	DI  its first row      Y3, Y4  B's velocity     Y10     the sum of the inverse masses
//	AX  the row            Y5      B's spin         Y11 to Y15 are temporary
//	DX  the end of its rows
//	BX  the constants      R8 to R11  the bodies of one side

#define BODIES(side) \
	MOVQ (side+0)(SI), R8;   \
	MOVQ (side+8)(SI), R9;   \
	MOVQ (side+16)(SI), R10; \
	MOVQ (side+24)(SI), R11

// GATHER reads two adjacent floats of each of the bodies into a vector each.
#define GATHER(field, first, second) \
	VMOVUPD     field(R8), X14;           \
	VMOVUPD     field(R9), X15;           \
	VINSERTF128 $1, field(R10), Y14, Y14; \
	VINSERTF128 $1, field(R11), Y15, Y15; \
	VUNPCKLPD   Y15, Y14, first;          \
	VUNPCKHPD   Y15, Y14, second

#define SCATTER(field, first, second) \
	VUNPCKLPD    second, first, Y14;  \
	VUNPCKHPD    second, first, Y15;  \
	VMOVUPD      X14, field(R8);      \
	VMOVUPD      X15, field(R9);      \
	VEXTRACTF128 $1, Y14, field(R10); \
	VEXTRACTF128 $1, Y15, field(R11)

#define BEGIN_BATCH \
	MOVQ   batch_rows(SI), DX;      \
	IMULQ  $row__size, DX;          \
	ADDQ   DI, DX;                  \
	BODIES(batch_a);                \
	GATHER(Body_Velocity, Y0, Y1);  \
	GATHER(Body_Spin, Y2, Y10);     \
	BODIES(batch_b);                \
	GATHER(Body_Velocity, Y3, Y4);  \
	GATHER(Body_Spin, Y5, Y11);     \
	VADDPD Y11, Y10, Y10;           \
	VSUBPD Y3, Y0, Y6;              \
	VSUBPD Y4, Y1, Y7;              \
	VXORPD Y8, Y8, Y8;              \
	VXORPD Y9, Y9, Y9

// END_SIDE gives one side the impulse, by adding or subtracting, and stores its motion.
#define END_SIDE(side, invMass, give, vx, vy, spin) \
	VMOVUPD invMass(SI), Y13;       \
	VMULPD  Y13, Y8, Y11;           \
	VMULPD  Y13, Y9, Y12;           \
	give    Y11, vx, vx;            \
	give    Y12, vy, vy;            \
	BODIES(side);                   \
	SCATTER(Body_Velocity, vx, vy); \
	SCATTER(Body_Spin, spin, Y13)

#define END_BATCH \
	END_SIDE(batch_a, batch_invMassA, VADDPD, Y0, Y1, Y2); \
	END_SIDE(batch_b, batch_invMassB, VSUBPD, Y3, Y4, Y5); \
	MOVQ DX, DI;                                           \
	ADDQ $batch__size, SI;                                 \
	DECQ CX

#define NEXT_ROW \
	ADDQ $row__size, AX; \
	CMPQ AX, DX

// SPINNING adds to Y11 the speed that the spins give through two lever arms.
#define SPINNING(armA, armB) \
	VMULPD armA(AX), Y2, Y12; \
	VMULPD armB(AX), Y5, Y13; \
	VSUBPD Y13, Y12, Y12;     \
	VADDPD Y12, Y11, Y11

#define NORMAL_VELOCITY \
	VMULPD row_normalX(AX), Y6, Y11; \
	VMULPD row_normalY(AX), Y7, Y12; \
	VADDPD Y12, Y11, Y11;            \
	SPINNING(row_normalA, row_normalB)

// APPLY takes a new accumulated impulse in Y11, and the old one in Y14. The direction's
// x is the field x, added or subtracted, and its y is the field y.
#define APPLY(accumulated, x, giveX, y, armA, armB) \
	VMOVUPD Y11, accumulated(AX);            \
	VSUBPD  Y14, Y11, Y11;                   \
	VMULPD  x(AX), Y11, Y12;                 \
	VMULPD  y(AX), Y11, Y13;                 \
	giveX   Y12, Y8, Y8;                     \
	VADDPD  Y13, Y9, Y9;                     \
	VMULPD  Y10, Y12, Y12;                   \
	VMULPD  Y10, Y13, Y13;                   \
	giveX   Y12, Y6, Y6;                     \
	VADDPD  Y13, Y7, Y7;                     \
	VMOVUPD armA(AX), Y12;                   \
	VMOVUPD armB(AX), Y13;                   \
	VMULPD  batch_invInertiaA(SI), Y12, Y12; \
	VMULPD  batch_invInertiaB(SI), Y13, Y13; \
	VMULPD  Y11, Y12, Y12;                   \
	VMULPD  Y11, Y13, Y13;                   \
	VADDPD  Y12, Y2, Y2;                     \
	VSUBPD  Y13, Y5, Y5

// APPLY_NORMAL is APPLY for an impulse that cannot pull.
#define APPLY_NORMAL \
	VXORPD Y12, Y12, Y12; \
	VMAXPD Y12, Y11, Y11; \
	APPLY(row_normalImpulse, row_normalX, VADDPD, row_normalY, row_normalA, row_normalB)

// WARM adds to sum the normal impulse times one field, plus or minus the tangent impulse times another.
#define WARM(ofNormal, give, ofTangent, sum) \
	VMULPD ofNormal(AX), Y11, Y13;  \
	VMULPD ofTangent(AX), Y12, Y14; \
	give   Y14, Y13, Y13;           \
	VADDPD Y13, sum, sum

// func warmStartAVX2(batches *batch, n int, rows *row)
TEXT ·warmStartAVX2(SB), NOSPLIT, $0-24
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ rows+16(FP), DI

batches:
	BEGIN_BATCH
	VXORPD Y6, Y6, Y6 // here, the angular impulses on A and B
	VXORPD Y7, Y7, Y7
	MOVQ   DI, AX

rows:
	VMOVUPD row_normalImpulse(AX), Y11
	VMOVUPD row_tangentImpulse(AX), Y12
	WARM(row_normalX, VSUBPD, row_normalY, Y8)
	WARM(row_normalY, VADDPD, row_normalX, Y9)
	WARM(row_normalA, VADDPD, row_tangentA, Y6)
	WARM(row_normalB, VADDPD, row_tangentB, Y7)
	NEXT_ROW
	JB      rows

	VMULPD batch_invInertiaA(SI), Y6, Y6
	VMULPD batch_invInertiaB(SI), Y7, Y7
	VADDPD Y6, Y2, Y2
	VSUBPD Y7, Y5, Y5
	END_BATCH
	JNZ    batches
	VZEROUPPER
	RET

// func solveWithBiasAVX2(batches *batch, n int, rows *row, c *constants)
TEXT ·solveWithBiasAVX2(SB), NOSPLIT, $0-32
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ rows+16(FP), DI
	MOVQ c+24(FP), BX

batches:
	BEGIN_BATCH
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

rows:
	NORMAL_VELOCITY

	// Y15 selects the speculative contacts. The others are springs.
	VMOVUPD   row_gap(AX), Y12
	VXORPD    Y15, Y15, Y15
	VCMPPD    $1, Y12, Y15, Y15
	VMULPD    constants_biasRate(BX), Y12, Y13
	VMAXPD    constants_leastBias(BX), Y13, Y13
	VMULPD    constants_substeps(BX), Y12, Y12
	VBLENDVPD Y15, Y12, Y13, Y12
	VADDPD    Y12, Y11, Y11
	VMOVUPD   row_normalMass(AX), Y12
	VMULPD    constants_massScale(BX), Y12, Y13
	VBLENDVPD Y15, Y12, Y13, Y12
	VMULPD    Y12, Y11, Y11
	VMOVUPD   row_normalImpulse(AX), Y14
	VMULPD    constants_impulseKept(BX), Y14, Y13
	VBLENDVPD Y15, Y14, Y13, Y13
	VSUBPD    Y11, Y13, Y11
	APPLY_NORMAL
	NEXT_ROW
	JB        rows
	DECQ      R12
	JNZ       iterations

	END_BATCH
	JNZ batches
	VZEROUPPER
	RET

// func relaxAVX2(batches *batch, n int, rows *row, c *constants)
TEXT ·relaxAVX2(SB), NOSPLIT, $0-32
	MOVQ batches+0(FP), SI
	MOVQ n+8(FP), CX
	MOVQ rows+16(FP), DI
	MOVQ c+24(FP), BX

batches:
	// The separations come first, with moves and turns in the registers of velocities and spins.
	MOVQ   batch_rows(SI), DX
	IMULQ  $row__size, DX
	ADDQ   DI, DX
	BODIES(batch_a)
	GATHER(Body_Delta, Y0, Y1)
	GATHER(Body_Turn, Y2, Y10)
	BODIES(batch_b)
	GATHER(Body_Delta, Y3, Y4)
	GATHER(Body_Turn, Y5, Y10)
	VSUBPD Y3, Y0, Y6
	VSUBPD Y4, Y1, Y7
	MOVQ   DI, AX

separations:
	VMULPD  row_normalX(AX), Y6, Y11
	VMULPD  row_normalY(AX), Y7, Y12
	VADDPD  Y12, Y11, Y11
	VMULPD  row_normalA(AX), Y2, Y12
	VMULPD  row_normalB(AX), Y5, Y13
	VSUBPD  Y13, Y12, Y12
	VADDPD  row_offset(AX), Y12, Y12
	VADDPD  Y12, Y11, Y11
	VMOVUPD Y11, row_gap(AX)
	NEXT_ROW
	JB      separations

	BEGIN_BATCH
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

normals:
	NORMAL_VELOCITY
	VXORPD  Y12, Y12, Y12
	VMAXPD  row_gap(AX), Y12, Y12
	VMULPD  constants_substeps(BX), Y12, Y12
	VADDPD  Y12, Y11, Y11
	VMULPD  row_normalMass(AX), Y11, Y11
	VMOVUPD row_normalImpulse(AX), Y14
	VSUBPD  Y11, Y14, Y11
	APPLY_NORMAL
	NEXT_ROW
	JB      normals
	DECQ    R12
	JNZ     iterations

	MOVQ DI, AX

frictions:
	VMULPD  row_normalX(AX), Y7, Y11
	VMULPD  row_normalY(AX), Y6, Y12
	VSUBPD  Y12, Y11, Y11
	SPINNING(row_tangentA, row_tangentB)
	VSUBPD  row_surfaceSpeed(AX), Y11, Y11
	VMULPD  row_tangentMass(AX), Y11, Y11
	VMOVUPD row_tangentImpulse(AX), Y14
	VSUBPD  Y11, Y14, Y11
	VMOVUPD row_normalImpulse(AX), Y12
	VADDPD  row_total(AX), Y12, Y13
	VMOVUPD Y13, row_total(AX)

	// Coulomb's limit, either way.
	VMULPD row_friction(AX), Y12, Y12
	VXORPD Y13, Y13, Y13
	VSUBPD Y12, Y13, Y13
	VMINPD Y12, Y11, Y11
	VMAXPD Y13, Y11, Y11
	APPLY(row_tangentImpulse, row_normalY, VSUBPD, row_normalX, row_tangentA, row_tangentB)
	NEXT_ROW
	JB     frictions

	END_BATCH
	JNZ batches
	VZEROUPPER
	RET
