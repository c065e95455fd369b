//go:build !purego

// The passes of passes_amd64.h, which says what each of these is, for eight lanes.

#include "textflag.h"

#define FILL_INERTIAS ·fillInertiasAVX512
#define FILL_ROWS ·fillRowsAVX512
#define WARM_START ·warmStartAVX512
#define SOLVE_WITH_BIAS ·solveWithBiasAVX512
#define RELAX ·relaxAVX512
#define SWEEP_RECOIL ·sweepRecoilAVX512
#define UNPACK ·unpackAVX512

#define WIDTH 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

// These pick two lanes' four numbers from two vectors that hold them two by two.
DATA  picks<>+0(SB)/8, $0x0b0a030209080100
DATA  picks<>+8(SB)/8, $0x0f0e07060d0c0504
GLOBL picks<>(SB), RODATA|NOPTR, $16

#define SET_UP \
	VPMOVZXBQ picks<>+0(SB), Z16; \
	VPMOVZXBQ picks<>+8(SB), Z17

#define EACH_LANE(do) do(0); do(8); do(16); do(24); do(32); do(40); do(48); do(56)

#define LOAD_TWO(entry, base, field, low, whole) \
	MOVQ         (entry)(base), R8;    \
	MOVQ         (entry+16)(base), R9; \
	VMOVUPD      (field)(R8), low;     \
	VINSERTF64X4 $1, (field)(R9), whole, whole

#define GATHER(table, base, field, first, second, third, fourth) \
	LOAD_TWO(table+0, base, field, Y18, Z18);  \
	LOAD_TWO(table+8, base, field, Y19, Z19);  \
	LOAD_TWO(table+32, base, field, Y20, Z20); \
	LOAD_TWO(table+40, base, field, Y21, Z21); \
	VUNPCKLPD  Z19, Z18, Z22;                  \
	VUNPCKHPD  Z19, Z18, Z23;                  \
	VUNPCKLPD  Z21, Z20, Z24;                  \
	VUNPCKHPD  Z21, Z20, Z25;                  \
	VSHUFF64X2 $0x88, Z24, Z22, first;         \
	VSHUFF64X2 $0x88, Z25, Z23, second;        \
	VSHUFF64X2 $0xdd, Z24, Z22, third;         \
	VSHUFF64X2 $0xdd, Z25, Z23, fourth

#define STORE_TWO(entry, base, field, pick, fronts, backs) \
	VMOVAPD       fronts, Z22;          \
	VPERMT2PD     backs, pick, Z22;     \
	MOVQ          (entry)(base), R8;    \
	MOVQ          (entry+16)(base), R9; \
	VMOVUPD       Y22, (field)(R8);     \
	VEXTRACTF64X4 $1, Z22, (field)(R9)

#define SCATTER(table, base, field, first, second, third, fourth) \
	VUNPCKLPD second, first, Z18;                    \
	VUNPCKLPD fourth, third, Z19;                    \
	VUNPCKHPD second, first, Z20;                    \
	VUNPCKHPD fourth, third, Z21;                    \
	STORE_TWO(table+0, base, field, Z16, Z18, Z19);  \
	STORE_TWO(table+32, base, field, Z17, Z18, Z19); \
	STORE_TWO(table+8, base, field, Z16, Z20, Z21);  \
	STORE_TWO(table+40, base, field, Z17, Z20, Z21)

#define WHERE_POSITIVE(of) \
	VXORPD Z15, Z15, Z15; \
	VCMPPD $1, of, Z15, K1

#define NOTED_LANES(bits) KMOVB K1, bits

#define SELECT(there, elsewhere, result) VBLENDMPD there, elsewhere, K1, result

#include "passes_amd64.h"
