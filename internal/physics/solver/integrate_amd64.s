//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// These are the loops of integrate.go, with a body's x, y and angle in one vector.
// The fourth number of each is another field, to which they add 0.

// func integrateVelocitiesAVX2(w *schedule, bodies []Body)
TEXT ·integrateVelocitiesAVX2(SB), NOSPLIT, $0-32
	MOVQ    w+0(FP), BX
	MOVQ    bodies_base+8(FP), SI
	MOVQ    bodies_len+16(FP), CX
	VMOVUPD schedule_substep(BX), Y0

bodies:
	VMULPD  Body_Acceleration(SI), Y0, Y1
	VMOVUPD Body_Velocity(SI), Y2
	VMOVUPD Y2, Body_lastVelocity(SI)
	VADDPD  Y2, Y1, Y1
	VMOVUPD Y1, Body_Velocity(SI)
	ADDQ    $Body__size, SI
	DECQ    CX
	JNZ     bodies
	VZEROUPPER
	RET

// func repeatChangesAVX2(bodies []Body)
TEXT ·repeatChangesAVX2(SB), NOSPLIT, $0-24
	MOVQ bodies_base+0(FP), SI
	MOVQ bodies_len+8(FP), CX

bodies:
	VMOVUPD Body_Velocity(SI), Y0
	VSUBPD  Body_lastVelocity(SI), Y0, Y1
	VMOVUPD Y0, Body_lastVelocity(SI)
	VADDPD  Y1, Y0, Y0
	VMOVUPD Y0, Body_Velocity(SI)
	ADDQ    $Body__size, SI
	DECQ    CX
	JNZ     bodies
	VZEROUPPER
	RET

// func integratePositionsAVX2(w *schedule, bodies []Body) (done int, turning bool)
TEXT ·integratePositionsAVX2(SB), NOSPLIT, $0-41
	MOVQ     w+0(FP), BX
	MOVQ     bodies_base+8(FP), SI
	VMOVUPD  schedule_substep(BX), Y0
	VMOVUPD  schedule_surelySlow(BX), Y1
	VPCMPEQQ Y2, Y2, Y2
	VPSRLQ   $1, Y2, Y2                  // all but the sign
	VXORPD   Y3, Y3, Y3                  // the greatest moves
	XORQ     CX, CX

bodies:
	VMOVUPD Body_Velocity(SI), Y4
	VANDPD  Y2, Y4, Y5
	VCMPPD  $1, Y5, Y1, Y5
	VTESTPD Y5, Y5
	JNZ     done
	VMULPD  Y0, Y4, Y4
	VADDPD  Body_Delta(SI), Y4, Y4
	VMOVUPD Y4, Body_Delta(SI)
	VANDPD  Y2, Y4, Y4
	VMAXPD  Y4, Y3, Y3
	ADDQ    $Body__size, SI
	INCQ    CX
	CMPQ    CX, bodies_len+16(FP)
	JB      bodies

done:
	MOVQ    CX, done+32(FP)
	VMOVUPD schedule_linear(BX), Y1
	VCMPPD  $1, Y3, Y1, Y3
	VTESTPD Y3, Y3
	SETNE   turning+40(FP)
	VZEROUPPER
	RET
