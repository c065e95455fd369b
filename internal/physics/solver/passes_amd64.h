// These are the passes of contact_passes.go, with a pair in each lane. Every sum and
// product is taken in the same order as there, and none is fused.
//
// Each step of a pass waits for the one before. So where a batch has a twin, which shares no body with it,
// the two take turns, and the processor works on one while the other waits.
//
//	SI   the batch               AX   the row
//	CX   the batches left        R13  the twin's row
//	DI   the batch's first row   R14  the size of the twin's rows, or 0 if there is none
//	DX   the end of its rows     R15  the scratch
//	BX   the schedule            V12 to V15, and R8 to R11, are temporary
//
// A stage is a macro for one batch. Its parameters are:
//
//	row, at       its row, and the batch's offset from SI
//	kept          the offset of its vectors in the scratch
//	vx, vy        A's velocity less B's
//	spinA, spinB
//	x, y          the impulse on A so far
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

// FIELD is the vector of a row that holds a field of the contacts.
#define FIELD(row, field) ((field)*WIDTH/8)(row)
#define ROW(field) FIELD(AX, field)
#define ROW_SIZE (const_rowFields*WIDTH)
#define NORMAL_X Contact_Normal
#define NORMAL_Y Contact_Normal+8

// What a batch keeps in the scratch: each side's velocity and inverse mass, and the sum of those.
#define KEPT(kept, vector) ((kept+vector)*WIDTH)(R15)
#define OF_A 0
#define OF_B 3
#define INV_MASS 6

#define FIRST(stage) stage(AX, 0, 0, V0, V1, V2, V3, V4, V5)

#define BOTH(stage, done) \
	FIRST(stage);                                                             \
	TESTQ R14, R14;                                                           \
	JZ    done;                                                               \
	LEAQ  (AX)(R14*1), R13;                                                   \
	stage(R13, batch__size, const_keptVectors, V6, V7, V8, V9, V10, V11);     \
	done:

#define BEGIN \
	SET_UP;                            \
	MOVQ w+0(FP), BX;                  \
	MOVQ schedule_batches(BX), SI;     \
	MOVQ (schedule_batches+8)(BX), CX; \
	MOVQ schedule_rows(BX), R15;       \
	LEAQ (2*const_keptVectors*WIDTH)(R15), DI

#define FIND_ROWS \
	MOVQ  batch_rows(SI), DX; \
	IMULQ $ROW_SIZE, DX;      \
	MOVQ  DI, AX;             \
	ADDQ  DI, DX

#define FIND_TWINS \
	FIND_ROWS;          \
	MOVQ  DX, R14;      \
	SUBQ  DI, R14;      \
	IMULQ batch_twins(SI), R14

#define NEXT_ROW \
	ADDQ $ROW_SIZE, AX; \
	CMPQ AX, DX

#define NEXT_BATCH \
	MOVQ DX, DI;           \
	ADDQ $batch__size, SI; \
	DECQ CX

#define NEXT_TWINS \
	MOVQ   batch_twins(SI), R8;  \
	SUBQ   R8, CX;               \
	IMULQ  $batch__size, R8;     \
	ADDQ   R8, SI;               \
	ADDQ   R14, DX;              \
	NEXT_BATCH

// AHEAD asks for a cache line of a later batch. In a large heap the processor would not have it in time.
#define AHEAD(at, line) PREFETCHT0 (at+4*batch__size+line*64)(SI)

#define LOAD_BODIES(row, at, kept, vx, vy, spinA, spinB, x, y) \
	GATHER(at+batch_a, SI, Body_Velocity, V12, V13, spinA, x); \
	GATHER(at+batch_b, SI, Body_Velocity, vx, vy, spinB, y);   \
	VMOVUPD V12, KEPT(kept, OF_A);                             \
	VMOVUPD V13, KEPT(kept, OF_A+1);                           \
	VMOVUPD x, KEPT(kept, OF_A+2);                             \
	VMOVUPD vx, KEPT(kept, OF_B);                              \
	VMOVUPD vy, KEPT(kept, OF_B+1);                            \
	VMOVUPD y, KEPT(kept, OF_B+2);                             \
	VADDPD  y, x, x;                                           \
	VMOVUPD x, KEPT(kept, INV_MASS);                           \
	VSUBPD  vx, V12, vx;                                       \
	VSUBPD  vy, V13, vy;                                       \
	VXORPD  x, x, x;                                           \
	VXORPD  y, y, y

// STORE_SIDE gives one side the impulse, by adding or subtracting, and stores its motion.
#define STORE_SIDE(side, give, kept, vx, vy, spin, x, y) \
	VMOVUPD KEPT(kept, 2), V13; \
	VMULPD  V13, x, V14;        \
	VMULPD  V13, y, V15;        \
	VMOVUPD KEPT(kept, 0), vx;  \
	VMOVUPD KEPT(kept, 1), vy;  \
	give    V14, vx, vx;        \
	give    V15, vy, vy;        \
	SCATTER(side, SI, Body_Velocity, vx, vy, spin, V13)

#define STORE_BODIES(row, at, kept, vx, vy, spinA, spinB, x, y) \
	AHEAD(at, 0); AHEAD(at, 1); AHEAD(at, 2); AHEAD(at, 3); AHEAD(at, 4); AHEAD(at, 5); AHEAD(at, 6); \
	STORE_SIDE(at+batch_toA, VADDPD, kept+OF_A, vx, vy, spinA, x, y);                                 \
	STORE_SIDE(at+batch_toB, VSUBPD, kept+OF_B, vx, vy, spinB, x, y)

// SPINNING puts in V13 the speed that the spins give through two lever arms.
#define SPINNING(row, spinA, spinB, armA, armB) \
	VMULPD FIELD(row, armA), spinA, V13; \
	VMULPD FIELD(row, armB), spinB, V14; \
	VSUBPD V14, V13, V13

// ALONG_NORMAL puts in V12 a vector's part along the normal.
#define ALONG_NORMAL(row, vx, vy) \
	VMULPD FIELD(row, NORMAL_X), vx, V12; \
	VMULPD FIELD(row, NORMAL_Y), vy, V13; \
	VADDPD V13, V12, V12

#define NORMAL_VELOCITY(row, vx, vy, spinA, spinB) \
	ALONG_NORMAL(row, vx, vy);                                     \
	SPINNING(row, spinA, spinB, Contact_normalA, Contact_normalB); \
	VADDPD V13, V12, V12

// ACCUMULATE takes a new accumulated impulse in V12, and the old one in V13. It leaves the difference in V12.
#define ACCUMULATE(row, accumulated) \
	VMOVUPD V12, FIELD(row, accumulated); \
	VSUBPD  V13, V12, V12

// PUSH applies the impulse in V12 along one axis, by adding or subtracting its product with a field.
#define PUSH(row, kept, field, give, velocity, sum) \
	VMULPD FIELD(row, field), V12, V13;    \
	give   V13, sum, sum;                  \
	VMULPD KEPT(kept, INV_MASS), V13, V13; \
	give   V13, velocity, velocity

// TURN applies it to one body's spin.
#define TURN(row, invInertia, arm, give, spin) \
	VMOVUPD FIELD(row, arm), V13;       \
	VMULPD  (invInertia)(SI), V13, V13; \
	VMULPD  V12, V13, V13;              \
	give    V13, spin, spin

#define APPLY_ALONG_NORMAL(row, at, kept, vx, vy, spinA, spinB, x, y) \
	PUSH(row, kept, NORMAL_X, VADDPD, vx, x);                        \
	PUSH(row, kept, NORMAL_Y, VADDPD, vy, y);                        \
	TURN(row, at+batch_invInertiaA, Contact_normalA, VADDPD, spinA); \
	TURN(row, at+batch_invInertiaB, Contact_normalB, VSUBPD, spinB)

// ACCUMULATE_NORMAL is ACCUMULATE for an impulse that cannot pull.
#define ACCUMULATE_NORMAL(row) \
	VXORPD V14, V14, V14; \
	VMAXPD V14, V12, V12; \
	ACCUMULATE(row, Contact_NormalImpulse)

// FIND_CONTACT puts in the frame the address of a lane's contact number R12, which is R13 bytes
// after its first. If it has no such contact, that is R14. R15 is the batch's source.
#define FIND_CONTACT(lane) \
	MOVQ    (source_contacts+lane)(R15), R8; \
	ADDQ    R13, R8;                       \
	CMPQ    R12, (source_counts+lane)(R15); \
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

TEXT FILL_INERTIAS(SB), NOSPLIT, $0-8
	BEGIN

batches:
	GATHER(batch_a, SI, Body_Delta, V0, V1, V2, V3)
	VMOVUPD V3, batch_invInertiaA(SI)
	GATHER(batch_b, SI, Body_Delta, V0, V1, V2, V3)
	VMOVUPD V3, batch_invInertiaB(SI)
	ADDQ $batch__size, SI
	DECQ CX
	JNZ  batches
	VZEROUPPER
	RET

TEXT FILL_ROWS(SB), NOSPLIT, $64-8
	BEGIN
	LEAQ schedule_noContact(BX), R14
	MOVQ schedule_sources(BX), R15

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

	ADDQ $source__size, R15
	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

TEXT UNPACK(SB), NOSPLIT, $64-8
	BEGIN
	LEAQ schedule_contactSink(BX), R14
	MOVQ schedule_sources(BX), R15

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

	ADDQ $source__size, R15
	NEXT_BATCH
	JNZ batches
	VZEROUPPER
	RET

// WARM adds to sum the normal impulse times one field, plus or minus the tangent impulse times another.
#define WARM(ofNormal, give, ofTangent, sum) \
	VMULPD ROW(ofNormal), V12, V14;  \
	VMULPD ROW(ofTangent), V13, V15; \
	give   V15, V14, V14;            \
	VADDPD V14, sum, sum

TEXT WARM_START(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FIND_ROWS
	FIRST(LOAD_BODIES)
	VXORPD V6, V6, V6 // the angular impulses on A and B
	VXORPD V7, V7, V7

rows:
	VMOVUPD ROW(Contact_NormalImpulse), V12
	VMOVUPD ROW(Contact_TangentImpulse), V13
	WARM(NORMAL_X, VSUBPD, NORMAL_Y, V4)
	WARM(NORMAL_Y, VADDPD, NORMAL_X, V5)
	WARM(Contact_normalA, VADDPD, Contact_tangentA, V6)
	WARM(Contact_normalB, VADDPD, Contact_tangentB, V7)
	NEXT_ROW
	JB      rows

	VMULPD batch_invInertiaA(SI), V6, V6
	VMULPD batch_invInertiaB(SI), V7, V7
	VADDPD V6, V2, V2
	VSUBPD V7, V3, V3
	FIRST(STORE_BODIES)
	NEXT_BATCH
	JNZ    batches
	VZEROUPPER
	RET

// The contacts that have a gap are speculative. The others are springs.
#define SOLVE_SPRING(row, at, kept, vx, vy, spinA, spinB, x, y) \
	NORMAL_VELOCITY(row, vx, vy, spinA, spinB);               \
	VMOVUPD      FIELD(row, Contact_gap), V14;                \
	WHERE_POSITIVE(V14);                                      \
	VBROADCASTSD schedule_biasRate(BX), V13;                  \
	VMULPD       V13, V14, V13;                               \
	VBROADCASTSD schedule_leastBias(BX), V14;                 \
	VMAXPD       V14, V13, V13;                               \
	VBROADCASTSD schedule_rate(BX), V14;                      \
	VMULPD       FIELD(row, Contact_gap), V14, V14;           \
	SELECT(V14, V13, V13);                                    \
	VADDPD       V13, V12, V12;                               \
	VMOVUPD      FIELD(row, Contact_normalMass), V14;         \
	VBROADCASTSD schedule_massScale(BX), V13;                 \
	VMULPD       V13, V14, V13;                               \
	SELECT(V14, V13, V13);                                    \
	VMULPD       V13, V12, V12;                               \
	VMOVUPD      FIELD(row, Contact_NormalImpulse), V13;      \
	VBROADCASTSD schedule_impulseKept(BX), V14;               \
	VMULPD       V14, V13, V14;                               \
	SELECT(V13, V14, V14);                                    \
	VSUBPD       V12, V14, V12;                               \
	ACCUMULATE_NORMAL(row);                                   \
	APPLY_ALONG_NORMAL(row, at, kept, vx, vy, spinA, spinB, x, y)

TEXT SOLVE_WITH_BIAS(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FIND_TWINS
	BOTH(LOAD_BODIES, loaded)
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

rows:
	BOTH(SOLVE_SPRING, solved)
	NEXT_ROW
	JB   rows
	DECQ R12
	JNZ  iterations

	BOTH(STORE_BODIES, stored)
	NEXT_TWINS
	JNZ batches
	VZEROUPPER
	RET

// These two have moves and turns in the vectors of velocities and spins.
#define LOAD_MOVES(row, at, kept, vx, vy, spinA, spinB, x, y) \
	GATHER(at+batch_a, SI, Body_Delta, V12, V13, spinA, x); \
	GATHER(at+batch_b, SI, Body_Delta, vx, vy, spinB, y);   \
	VSUBPD vx, V12, vx;                                     \
	VSUBPD vy, V13, vy

#define FIND_GAP(row, at, kept, vx, vy, spinA, spinB, x, y) \
	ALONG_NORMAL(row, vx, vy);                                     \
	SPINNING(row, spinA, spinB, Contact_normalA, Contact_normalB); \
	VADDPD  FIELD(row, Contact_offset), V13, V13;                  \
	VADDPD  V13, V12, V12;                                         \
	VMOVUPD V12, FIELD(row, Contact_gap)

#define SOLVE_RIGID(row, at, kept, vx, vy, spinA, spinB, x, y) \
	NORMAL_VELOCITY(row, vx, vy, spinA, spinB);            \
	VXORPD       V13, V13, V13;                            \
	VMAXPD       FIELD(row, Contact_gap), V13, V13;        \
	VBROADCASTSD schedule_rate(BX), V14;                   \
	VMULPD       V14, V13, V13;                            \
	VADDPD       V13, V12, V12;                            \
	VMULPD       FIELD(row, Contact_normalMass), V12, V12; \
	VMOVUPD      FIELD(row, Contact_NormalImpulse), V13;   \
	VSUBPD       V12, V13, V12;                            \
	ACCUMULATE_NORMAL(row);                                \
	APPLY_ALONG_NORMAL(row, at, kept, vx, vy, spinA, spinB, x, y)

// This also adds to the total, and then holds the impulse within Coulomb's limit.
#define SOLVE_FRICTION(row, at, kept, vx, vy, spinA, spinB, x, y) \
	VMULPD  FIELD(row, NORMAL_X), vy, V12;                            \
	VMULPD  FIELD(row, NORMAL_Y), vx, V13;                            \
	VSUBPD  V13, V12, V12;                                            \
	SPINNING(row, spinA, spinB, Contact_tangentA, Contact_tangentB);  \
	VADDPD  V13, V12, V12;                                            \
	VSUBPD  FIELD(row, Contact_SurfaceSpeed), V12, V12;               \
	VMULPD  FIELD(row, Contact_tangentMass), V12, V12;                \
	VMOVUPD FIELD(row, Contact_TangentImpulse), V13;                  \
	VSUBPD  V12, V13, V12;                                            \
	VMOVUPD FIELD(row, Contact_NormalImpulse), V14;                   \
	VADDPD  FIELD(row, Contact_Total), V14, V15;                      \
	VMOVUPD V15, FIELD(row, Contact_Total);                           \
	VMULPD  FIELD(row, Contact_Friction), V14, V14;                   \
	VXORPD  V15, V15, V15;                                            \
	VSUBPD  V14, V15, V15;                                            \
	VMINPD  V14, V12, V12;                                            \
	VMAXPD  V15, V12, V12;                                            \
	ACCUMULATE(row, Contact_TangentImpulse);                          \
	PUSH(row, kept, NORMAL_Y, VSUBPD, vx, x);                         \
	PUSH(row, kept, NORMAL_X, VADDPD, vy, y);                         \
	TURN(row, at+batch_invInertiaA, Contact_tangentA, VADDPD, spinA); \
	TURN(row, at+batch_invInertiaB, Contact_tangentB, VSUBPD, spinB)

TEXT RELAX(SB), NOSPLIT, $0-8
	BEGIN

batches:
	FIND_TWINS
	BOTH(LOAD_MOVES, moved)

gaps:
	BOTH(FIND_GAP, found)
	NEXT_ROW
	JB gaps

	BOTH(LOAD_BODIES, loaded)
	MOVQ batch_iterations(SI), R12

iterations:
	MOVQ DI, AX

normals:
	BOTH(SOLVE_RIGID, solved)
	NEXT_ROW
	JB   normals
	DECQ R12
	JNZ  iterations

	MOVQ DI, AX

frictions:
	BOTH(SOLVE_FRICTION, rubbed)
	NEXT_ROW
	JB frictions

	BOTH(STORE_BODIES, stored)
	NEXT_TWINS
	JNZ batches
	VZEROUPPER
	RET

// The contacts' gaps and offsets are done with, and their vectors are used again: see schedule.setRecoil.
#define RECOIL_LEAST Contact_gap
#define RECOIL_GIVEN Contact_offset

// R12 gets a bit for each lane that has taken back more than a little.
#define TAKE_BACK(row, at, kept, vx, vy, spinA, spinB, x, y) \
	NORMAL_VELOCITY(row, vx, vy, spinA, spinB);                    \
	VMULPD       FIELD(row, Contact_normalMass), V12, V12;         \
	VMOVUPD      FIELD(row, RECOIL_GIVEN), V13;                    \
	VSUBPD       V12, V13, V12;                                    \
	VXORPD       V14, V14, V14;                                    \
	VMINPD       V14, V12, V12;                                    \
	VMAXPD       FIELD(row, RECOIL_LEAST), V12, V12;               \
	ACCUMULATE(row, RECOIL_GIVEN);                                 \
	APPLY_ALONG_NORMAL(row, at, kept, vx, vy, spinA, spinB, x, y); \
	VBROADCASTSD schedule_slightRecoil(BX), V13;                   \
	VMULPD       FIELD(row, Contact_normalMass), V13, V13;         \
	VSUBPD       V12, V13, V13;                                    \
	WHERE_POSITIVE(V13);                                           \
	NOTED_LANES(R8);                                               \
	ORL          R8, R12

TEXT SWEEP_RECOIL(SB), NOSPLIT, $0-9
	BEGIN
	XORL R12, R12

batches:
	FIND_TWINS
	BOTH(LOAD_BODIES, loaded)

rows:
	BOTH(TAKE_BACK, taken)
	NEXT_ROW
	JB rows

	BOTH(STORE_BODIES, stored)
	NEXT_TWINS
	JNZ   batches
	TESTL R12, R12
	SETNE again+8(FP)
	VZEROUPPER
	RET
