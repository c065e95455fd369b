//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This is Solver.preparePair, with the two bodies' numbers side by side in one vector.
// Every sum and product is taken in the same order as there.
//
//	SI  the pair       X0, X1  B's axis, and that swapped        Y7   the inverse inertias
//	AX  the point      X2, X3  the same of A's, turned back      Y8   the spins, each beside a 1
//	DI  the contact    Y4      the centres                       X9   the sum of the inverse masses
//	R8, R9  A and B    X5, X6  A's velocity and position less    X10  the least normal velocity and gap
//	                           B's: their x, and their y         Y11 to Y15 are temporary

DATA  ones<>+0(SB)/8, $1.0
DATA  ones<>+8(SB)/8, $1.0
GLOBL ones<>(SB), RODATA|NOPTR, $16

DATA  secondSign<>+0(SB)/8, $0
DATA  secondSign<>+8(SB)/8, $0x8000000000000000
GLOBL secondSign<>(SB), RODATA|NOPTR, $16

// ROTATE turns a vector by an axis.
#define ROTATE(from, axis, swapped, to) \
	VPERMILPD $3, from, X15;     \
	VMOVDDUP  from, to;          \
	VMULPD    axis, to, to;      \
	VMULPD    swapped, X15, X15; \
	VADDSUBPD X15, to, to

// func preparePairsAVX2(s *Solver, limits *[2]float64) (anyFast bool)
TEXT ·preparePairsAVX2(SB), NOSPLIT, $0-17
	MOVQ s+0(FP), BX
	MOVQ limits+8(FP), R11
	MOVQ Solver_Pairs(BX), SI
	MOVQ (Solver_Pairs+8)(BX), CX
	MOVQ Solver_Contacts(BX), DI
	XORL R10, R10

pairs:
	MOVL  (Pair_Link+Link_A)(SI), R8
	MOVL  (Pair_Link+Link_B)(SI), R9
	MOVL  Pair_firstPoint(SI), AX
	MOVL  Pair_end(SI), DX
	SUBL  Pair_first(SI), DX
	IMULQ $Body__size, R8
	IMULQ $Body__size, R9
	IMULQ $const_pointSize, AX
	ADDQ  Solver_Bodies(BX), R8
	ADDQ  Solver_Bodies(BX), R9
	ADDQ  Solver_Points(BX), AX

	VMOVUPD     (Body_Frame+Frame_Axis)(R9), X0
	VPERMILPD   $1, X0, X1
	VMOVUPD     (Body_Frame+Frame_Axis)(R8), X2
	VXORPD      secondSign<>(SB), X2, X2
	VPERMILPD   $1, X2, X3
	VMOVUPD     (Body_Frame+Frame_Center)(R8), X4
	VINSERTF128 $1, (Body_Frame+Frame_Center)(R9), Y4, Y4
	VMOVUPD     Body_Velocity(R8), X11
	VSUBPD      Body_Velocity(R9), X11, X11
	VMOVUPD     Body_Position(R8), X12
	VSUBPD      Body_Position(R9), X12, X12
	VUNPCKLPD   X12, X11, X5
	VUNPCKHPD   X12, X11, X6
	VMOVUPD     Body_Turn(R8), X7
	VINSERTF128 $1, Body_Turn(R9), Y7, Y7
	VPERMILPD   $15, Y7, Y7
	VMOVUPD     Body_Spin(R8), X8
	VMOVUPD     Body_Spin(R9), X11
	VADDPD      X11, X8, X9
	VPERMILPD   $3, X9, X9
	VINSERTF128 $1, X11, Y8, Y8
	VBROADCASTSD ones<>(SB), Y11
	VUNPCKLPD   Y11, Y8, Y8
	VMOVUPD     (R11), X10

contacts:
	// The normal, in the map and then in each body's frame.
	VMOVUPD     const_pointNormal(AX), X11
	ROTATE(X11, X0, X1, X12)
	VMOVUPD     X12, Contact_Normal(DI)
	ROTATE(X12, X2, X3, X13)
	VINSERTF128 $1, X11, Y13, Y13

	// The levers: the cross and the dot product of each arm with that.
	VMOVUPD   const_pointOnA(AX), Y11
	VSUBPD    Y4, Y11, Y11
	VPERMILPD $5, Y13, Y14
	VMULPD    Y11, Y14, Y14
	VMULPD    Y11, Y13, Y13
	VUNPCKLPD Y13, Y14, Y11
	VUNPCKHPD Y13, Y14, Y14
	VADDSUBPD Y14, Y11, Y11
	VPERMPD   $0xd8, Y11, Y13
	VMOVUPD   Y13, Contact_normalA(DI)

	// The masses.
	VMULPD       Y7, Y11, Y13
	VMULPD       Y11, Y13, Y13
	VEXTRACTF128 $1, Y13, X14
	VADDPD       X13, X9, X13
	VADDPD       X14, X13, X13
	VMOVUPD      ones<>(SB), X14
	VDIVPD       X13, X14, X13
	VMOVUPD      X13, Contact_normalMass(DI)

	// The normal velocity and the gap.
	VMULPD       Y8, Y11, Y11
	VEXTRACTF128 $1, Y11, X14
	VSUBPD       X14, X11, X11
	VMOVDDUP     X12, X13
	VPERMILPD    $3, X12, X12
	VMULPD       X5, X13, X13
	VMULPD       X6, X12, X12
	VADDPD       X12, X13, X13
	VADDPD       X11, X13, X13
	VUNPCKHPD    X13, X13, X12
	VADDSD       const_pointAllowance(AX), X12, X12
	VUNPCKLPD    X12, X13, X14
	VMINPD       X10, X14, X10
	VMOVDDUP     X12, X14
	VMOVUPD      X14, Contact_offset(DI)
	VPSRLDQ      $8, X14, X14
	VMOVUPD      X14, Contact_start(DI)
	VPSLLDQ      $8, X13, X13
	VXORPD       secondSign<>(SB), X13, X13
	VMOVUPD      X13, Contact_Total(DI)

	VMOVSD  const_pointFriction(AX), X11
	VMOVHPD const_pointSpeed(AX), X11, X11
	VMOVUPD X11, Contact_Friction(DI)
	VMOVUPD const_pointImpulses(AX), X11
	VMOVUPD X11, Contact_NormalImpulse(DI)
	ADDQ    $const_pointSize, AX
	ADDQ    $Contact__size, DI
	DECL    DX
	JNZ     contacts

	VCMPPD    $1, (R11), X10, X10
	VMOVMSKPD X10, DX
	ORL       DX, R10
	SHRL      $1, DX
	SETCS     Pair_fast(SI)
	MOVB      DX, Pair_overlaps(SI)
	ADDQ      $Pair__size, SI
	DECQ      CX
	JNZ       pairs

	ANDL $1, R10
	MOVB R10, anyFast+16(FP)
	VZEROUPPER
	RET
