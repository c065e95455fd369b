// These are the passes of contact_passes.go, with a pair in each lane. Every sum and
// product is taken in the same order as there, and none is fused.
//
//	SI  the batch          V0, V1  A's velocity     V6, V7  A's velocity less B's
//	CX  the batches left   V2      A's spin         V8, V9  the impulse on A so far
//	DI  its first row      V3, V4  B's velocity     V10     the sum of the inverse masses
//	AX  the row            V5      B's spin         V11 to V15, and R8 to R11, are temporary
//	DX  the end of its rows
//	BX  the schedule
//
// The file that includes this names the functions and the vectors, and defines:
//
//	WIDTH           a vector's bytes
//	SET_UP          what each function begins with
//	EACH_LANE       which repeats a macro for the offset of each lane
//	GATHER          which reads four adjacent floats at each of a table of addresses, into a vector each
//	SCATTER         which writes them
//	WHERE_POSITIVE  which notes those lanes of a vector, for SELECT
//	NOTED_LANES     which gives them as bits
//
// Those may change V14 and V15.

#include "go_asm.h"

// ROW is the vector of the current row that holds a field of the contacts.
#define ROW(field) ((field)*WIDTH/8)(AX)
#define ROW_SIZE (const_rowFields*WIDTH)
#define NORMAL_X Contact_Normal
#define NORMAL_Y Contact_Normal+8

#define BEGIN \
	SET_UP;                            \
	MOVQ w+0(FP), BX;                  \
	MOVQ schedule_batches(BX), SI;     \
	MOVQ (schedule_batches+8)(BX), CX; \
	MOVQ schedule_rows(BX), DI

#define FIND_ROWS \
	MOVQ  batch_rows(SI), DX; \
	IMULQ $ROW_SIZE, DX;      \
	ADDQ  DI, DX;             \
	MOVQ  DI, AX

#define NEXT_ROW \
	ADDQ $ROW_SIZE, AX; \
	CMPQ AX, DX

#define NEXT_BATCH \
	MOVQ DX, DI;           \
	ADDQ $batch__size, SI; \
	DECQ CX

#define LOAD_BODIES \
	GATHER(batch_a, SI, Body_Velocity, V0, V1, V2, V10); \
	GATHER(batch_b, SI, Body_Velocity, V3, V4, V5, V11); \
	VADDPD V11, V10, V10;                                \
	VSUBPD V3, V0, V6;                                   \
	VSUBPD V4, V1, V7;                                   \
	VXORPD V8, V8, V8;                                   \
	VXORPD V9, V9, V9

// STORE_SIDE gives one side the impulse, by adding or subtracting, and stores its motion.
#define STORE_SIDE(side, invMass, give, vx, vy, spin) \
	VMOVUPD invMass(SI), V13; \
	VMULPD  V13, V8, V11;     \
	VMULPD  V13, V9, V12;     \
	give    V11, vx, vx;      \
	give    V12, vy, vy;      \
	SCATTER(side, SI, Body_Velocity, vx, vy, spin, V13)

#define STORE_BODIES \
	STORE_SIDE(batch_toA, batch_invMassA, VADDPD, V0, V1, V2); \
	STORE_SIDE(batch_toB, batch_invMassB, VSUBPD, V3, V4, V5)

// SPINNING adds to V11 the speed that the spins give through two lever arms.
#define SPINNING(armA, armB) \
	VMULPD ROW(armA), V2, V12; \
	VMULPD ROW(armB), V5, V13; \
	VSUBPD V13, V12, V12;      \
	VADDPD V12, V11, V11

#define NORMAL_VELOCITY \
	VMULPD ROW(NORMAL_X), V6, V11; \
	VMULPD ROW(NORMAL_Y), V7, V12; \
	VADDPD V12, V11, V11;          \
	SPINNING(Contact_normalA, Contact_normalB)

// APPLY takes a new accumulated impulse in V11, and the old one in V14. The direction's
// x is the field x, added or subtracted, and its y is the field y.
#define APPLY(accumulated, x, giveX, y, armA, armB) \
	VMOVUPD V11, ROW(accumulated);           \
	VSUBPD  V14, V11, V11;                   \
	VMULPD  ROW(x), V11, V12;                \
	VMULPD  ROW(y), V11, V13;                \
	giveX   V12, V8, V8;                     \
	VADDPD  V13, V9, V9;                     \
	VMULPD  V10, V12, V12;                   \
	VMULPD  V10, V13, V13;                   \
	giveX   V12, V6, V6;                     \
	VADDPD  V13, V7, V7;                     \
	VMOVUPD ROW(armA), V12;                  \
	VMOVUPD ROW(armB), V13;                  \
	VMULPD  batch_invInertiaA(SI), V12, V12; \
	VMULPD  batch_invInertiaB(SI), V13, V13; \
	VMULPD  V11, V12, V12;                   \
	VMULPD  V11, V13, V13;                   \
	VADDPD  V12, V2, V2;                     \
	VSUBPD  V13, V5, V5

// APPLY_NORMAL is APPLY for an impulse that cannot pull.
#define APPLY_NORMAL \
	VXORPD V12, V12, V12; \
	VMAXPD V12, V11, V11; \
	APPLY(Contact_NormalImpulse, NORMAL_X, VADDPD, NORMAL_Y, Contact_normalA, Contact_normalB)

// WARM adds to sum the normal impulse times one field, plus or minus the tangent impulse times another.
#define WARM(ofNormal, give, ofTangent, sum) \
	VMULPD ROW(ofNormal), V11, V13;  \
	VMULPD ROW(ofTangent), V12, V14; \
	give   V14, V13, V13;            \
	VADDPD V13, sum, sum

// FIND_CONTACT puts in the frame the address of a lane's contact number R12, which is R13 bytes
// after its first. If it has no such contact, that is R14.
#define FIND_CONTACT(lane) \
	MOVQ    (batch_contacts+lane)(SI), R8; \
	ADDQ    R13, R8;                       \
	CMPQ    R12, (batch_counts+lane)(SI);  \
	CMOVQGE R14, R8;                       \
	MOVQ    R8, (lane)(SP)

#define FIND_CONTACTS \
	IMUL3Q $Contact__size, R12, R13; \
	EACH_LANE(FIND_CONTACT);         \
	INCQ   R12

#define FILL_FOUR(field) \
	GATHER(0, SP, field, V0, V1, V2, V3); \
	VMOVUPD V0, ROW(field);               \
	VMOVUPD V1, ROW(field+8);             \
	VMOVUPD V2, ROW(field+16);            \
	VMOVUPD V3, ROW(field+24)

// FILL_MASS copies the fourth number after a field of one side's bodies to the batch.
#define FILL_MASS(side, field, to) \
	GATHER(side, SI, field, V0, V1, V2, V3); \
	VMOVUPD V3, to(SI)

TEXT FILL_MASSES(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FILL_MASS(batch_a, Body_Velocity, batch_invMassA)
	FILL_MASS(batch_b, Body_Velocity, batch_invMassB)
	FILL_MASS(batch_a, Body_Delta, batch_invInertiaA)
	FILL_MASS(batch_b, Body_Delta, batch_invInertiaB)
	ADDQ $batch__size, SI
	DECQ CX
	JNZ  batches
	VZEROUPPER
	RET

TEXT FILL_ROWS(SB), NOSPLIT, $64-8
	BEGIN
	LEAQ schedule_noContact(BX), R14

batches:
	FIND_ROWS
	XORQ R12, R12

rows:
	FIND_CONTACTS
	FILL_FOUR(Contact_Normal)
	FILL_FOUR(Contact_tangentA)
	FILL_FOUR(Contact_offset)
	FILL_FOUR(Contact_NormalImpulse)
	NEXT_ROW
	JB rows

	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

TEXT UNPACK(SB), NOSPLIT, $64-8
	BEGIN
	LEAQ schedule_contactSink(BX), R14

batches:
	FIND_ROWS
	XORQ R12, R12

rows:
	FIND_CONTACTS
	VMOVUPD ROW(Contact_NormalImpulse), V0
	VMOVUPD ROW(Contact_TangentImpulse), V1
	VMOVUPD ROW(Contact_Total), V2
	VMOVUPD ROW(Contact_Speed), V3
	SCATTER(0, SP, Contact_NormalImpulse, V0, V1, V2, V3)
	NEXT_ROW
	JB      rows

	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

TEXT WARM_START(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FIND_ROWS
	LOAD_BODIES
	VXORPD V6, V6, V6 // here, the angular impulses on A and B
	VXORPD V7, V7, V7

rows:
	VMOVUPD ROW(Contact_NormalImpulse), V11
	VMOVUPD ROW(Contact_TangentImpulse), V12
	WARM(NORMAL_X, VSUBPD, NORMAL_Y, V8)
	WARM(NORMAL_Y, VADDPD, NORMAL_X, V9)
	WARM(Contact_normalA, VADDPD, Contact_tangentA, V6)
	WARM(Contact_normalB, VADDPD, Contact_tangentB, V7)
	NEXT_ROW
	JB      rows

	VMULPD batch_invInertiaA(SI), V6, V6
	VMULPD batch_invInertiaB(SI), V7, V7
	VADDPD V6, V2, V2
	VSUBPD V7, V5, V5
	STORE_BODIES
	NEXT_BATCH
	JNZ    batches
	VZEROUPPER
	RET

TEXT SOLVE_WITH_BIAS(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FIND_ROWS
	LOAD_BODIES
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

rows:
	NORMAL_VELOCITY

	// The contacts that have a gap are speculative. The others are springs.
	VMOVUPD      ROW(Contact_gap), V12
	WHERE_POSITIVE(V12)
	VBROADCASTSD schedule_biasRate(BX), V13
	VMULPD       V13, V12, V13
	VBROADCASTSD schedule_leastBias(BX), V14
	VMAXPD       V14, V13, V13
	VBROADCASTSD schedule_rate(BX), V14
	VMULPD       V14, V12, V12
	SELECT(V12, V13, V12)
	VADDPD       V12, V11, V11
	VMOVUPD      ROW(Contact_normalMass), V12
	VBROADCASTSD schedule_massScale(BX), V13
	VMULPD       V13, V12, V13
	SELECT(V12, V13, V12)
	VMULPD       V12, V11, V11
	VMOVUPD      ROW(Contact_NormalImpulse), V14
	VBROADCASTSD schedule_impulseKept(BX), V13
	VMULPD       V13, V14, V13
	SELECT(V14, V13, V13)
	VSUBPD       V11, V13, V11
	APPLY_NORMAL
	NEXT_ROW
	JB           rows
	DECQ         R12
	JNZ          iterations

	STORE_BODIES
	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

TEXT RELAX(SB), NOSPLIT, $0-8
	BEGIN

batches:
	// The separations come first, with moves and turns in the registers of velocities and spins.
	FIND_ROWS
	GATHER(batch_a, SI, Body_Delta, V0, V1, V2, V10)
	GATHER(batch_b, SI, Body_Delta, V3, V4, V5, V10)
	VSUBPD V3, V0, V6
	VSUBPD V4, V1, V7

separations:
	VMULPD  ROW(NORMAL_X), V6, V11
	VMULPD  ROW(NORMAL_Y), V7, V12
	VADDPD  V12, V11, V11
	VMULPD  ROW(Contact_normalA), V2, V12
	VMULPD  ROW(Contact_normalB), V5, V13
	VSUBPD  V13, V12, V12
	VADDPD  ROW(Contact_offset), V12, V12
	VADDPD  V12, V11, V11
	VMOVUPD V11, ROW(Contact_gap)
	NEXT_ROW
	JB      separations

	LOAD_BODIES
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

normals:
	NORMAL_VELOCITY
	VXORPD       V12, V12, V12
	VMAXPD       ROW(Contact_gap), V12, V12
	VBROADCASTSD schedule_rate(BX), V13
	VMULPD       V13, V12, V12
	VADDPD       V12, V11, V11
	VMULPD       ROW(Contact_normalMass), V11, V11
	VMOVUPD      ROW(Contact_NormalImpulse), V14
	VSUBPD       V11, V14, V11
	APPLY_NORMAL
	NEXT_ROW
	JB           normals
	DECQ         R12
	JNZ          iterations

	MOVQ DI, AX

frictions:
	VMULPD  ROW(NORMAL_X), V7, V11
	VMULPD  ROW(NORMAL_Y), V6, V12
	VSUBPD  V12, V11, V11
	SPINNING(Contact_tangentA, Contact_tangentB)
	VSUBPD  ROW(Contact_SurfaceSpeed), V11, V11
	VMULPD  ROW(Contact_tangentMass), V11, V11
	VMOVUPD ROW(Contact_TangentImpulse), V14
	VSUBPD  V11, V14, V11
	VMOVUPD ROW(Contact_NormalImpulse), V12
	VADDPD  ROW(Contact_Total), V12, V13
	VMOVUPD V13, ROW(Contact_Total)

	// Coulomb's limit, either way.
	VMULPD ROW(Contact_Friction), V12, V12
	VXORPD V13, V13, V13
	VSUBPD V12, V13, V13
	VMINPD V12, V11, V11
	VMAXPD V13, V11, V11
	APPLY(Contact_TangentImpulse, NORMAL_Y, VSUBPD, NORMAL_X, Contact_tangentA, Contact_tangentB)
	NEXT_ROW
	JB     frictions

	STORE_BODIES
	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

// The contacts' gaps and offsets are done with, and their vectors are used again: see schedule.setRecoil.
#define RECOIL_LEAST Contact_gap
#define RECOIL_GIVEN Contact_offset

TEXT SWEEP_RECOIL(SB), NOSPLIT, $0-9
	BEGIN
	XORL R13, R13 // a bit for each lane that has taken back more than a little

batches:
	FIND_ROWS
	LOAD_BODIES

rows:
	NORMAL_VELOCITY
	VMULPD       ROW(Contact_normalMass), V11, V11
	VMOVUPD      ROW(RECOIL_GIVEN), V14
	VSUBPD       V11, V14, V11
	VXORPD       V12, V12, V12
	VMINPD       V12, V11, V11
	VMAXPD       ROW(RECOIL_LEAST), V11, V11
	APPLY(RECOIL_GIVEN, NORMAL_X, VADDPD, NORMAL_Y, Contact_normalA, Contact_normalB)
	VBROADCASTSD schedule_slightRecoil(BX), V12
	VMULPD       ROW(Contact_normalMass), V12, V12
	VSUBPD       V11, V12, V12
	WHERE_POSITIVE(V12)
	NOTED_LANES(R12)
	ORL          R12, R13
	NEXT_ROW
	JB           rows

	STORE_BODIES
	NEXT_BATCH
	JNZ   batches
	TESTL R13, R13
	SETNE again+8(FP)
	VZEROUPPER
	RET
