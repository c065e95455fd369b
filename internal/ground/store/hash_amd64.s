//go:build !purego

#include "textflag.h"

// A pixel's hash is the value at its right side less that at its left. So the change of a row's hash is
// the sum of the values at its 65 sides, each times a weight: the gain of the pixel before the side,
// less that of the pixel after it. A gain is 1, 0 or -1.
//
// The first loop lists the sides that have a weight, in groups of eight from one row, and the second
// sums the groups. So neither has a branch that depends on the pixels.

// The list is three arrays with 8 bytes a group, each with room for 8 groups a row.
#define SIDES 0      // a byte each
#define WEIGHTS 4096 // a signed byte each; 0 fills up a row's last group
#define KEYS 8192    // of the row's first side, after Scramble's first shift, which drops x

DATA counting<>+0(SB)/8, $0x0706050403020100
DATA counting<>+8(SB)/8, $0x0f0e0d0c0b0a0908
DATA counting<>+16(SB)/8, $0x1716151413121110
DATA counting<>+24(SB)/8, $0x1f1e1d1c1b1a1918
DATA counting<>+32(SB)/8, $0x2726252423222120
DATA counting<>+40(SB)/8, $0x2f2e2d2c2b2a2928
DATA counting<>+48(SB)/8, $0x3736353433323130
DATA counting<>+56(SB)/8, $0x3f3e3d3c3b3a3938
GLOBL counting<>(SB), RODATA|NOPTR, $64

// SHIFT_XOR is v ^= v >> n.
#define SHIFT_XOR(n, v) \
	MOVQ v, R10;  \
	SHRQ $n, R10; \
	XORQ R10, v

// func hashFlipsAVX512(key uint64, now, flipped *uint64, n int) uint64
TEXT ·hashFlipsAVX512(SB), 0, $12288-40
	MOVQ       key+0(FP), AX
	MOVQ       now+8(FP), SI
	MOVQ       flipped+16(FP), DI
	MOVQ       n+24(FP), CX
	MOVQ       SP, R13                  // the end of the list
	MOVQ       $0xbf58476d1ce4e5b9, R11
	MOVQ       $0x94d049bb133111eb, R12
	VMOVDQU64  counting<>(SB), Z6
	VPTERNLOGQ $0xff, Z7, Z7, Z7        // -1 in each byte
	XORQ       BX, BX                   // the sum for the rows' last sides

row:
	MOVQ (DI), R8
	MOVQ (SI), R9
	ANDQ R8, R9   // entered
	XORQ R9, R8   // left

	KMOVQ    R9, K1
	KMOVQ    R8, K2
	LEAQ     (R9)(R9*1), DX
	KMOVQ    DX, K3
	LEAQ     (R8)(R8*1), R10
	KMOVQ    R10, K4
	VPMOVM2B K1, Z0
	VPSUBB   Z7, Z0, K2, Z0
	VPSUBB   Z7, Z0, K3, Z0
	VPADDB   Z7, Z0, K4, Z0  // the weights of 64 sides

	XORQ          R9, DX
	XORQ          R8, R10
	ORQ           R10, DX
	KMOVQ         DX, K1          // those that are not 0
	POPCNTQ       DX, R14
	VPCOMPRESSB.Z Z0, K1, Z0
	VPCOMPRESSB.Z Z6, K1, Z1
	MOVQ          AX, DX
	SHIFT_XOR(30, DX)
	VPBROADCASTQ  DX, Z2
	VMOVDQU64     Z0, WEIGHTS(R13)
	VMOVDQU64     Z1, SIDES(R13)
	VMOVDQU64     Z2, KEYS(R13)
	ADDQ          $7, R14
	ANDQ          $-8, R14
	ADDQ          R14, R13

	LEAQ  64(AX), DX
	SHIFT_XOR(30, DX)
	IMULQ R11, DX
	SHIFT_XOR(27, DX)
	IMULQ R12, DX
	SHIFT_XOR(31, DX)
	SHRQ  $63, R9
	SHRQ  $63, R8
	SUBQ  R8, R9
	IMULQ R9, DX
	ADDQ  DX, BX

	ADDQ $(1<<28), AX
	ADDQ $8, SI
	ADDQ $8, DI
	DECQ CX
	JNZ  row

	VPBROADCASTQ R11, Z4
	VPBROADCASTQ R12, Z5
	VPXORQ       Z2, Z2, Z2
	MOVQ         SP, SI
	JMP          more

group:
	VPMOVZXBQ   SIDES(SI), Z0
	VPXORQ.BCST KEYS(SI), Z0, Z0
	VPMULLQ     Z4, Z0, Z0
	VPSRLQ      $27, Z0, Z1
	VPXORQ      Z1, Z0, Z0
	VPMULLQ     Z5, Z0, Z0
	VPSRLQ      $31, Z0, Z1
	VPXORQ      Z1, Z0, Z0
	VPMOVSXBQ   WEIGHTS(SI), Z1
	VPMULLQ     Z1, Z0, Z0
	VPADDQ      Z0, Z2, Z2
	ADDQ        $8, SI

more:
	CMPQ SI, R13
	JNE  group

	VEXTRACTI64X4 $1, Z2, Y3
	VPADDQ        Y3, Y2, Y2
	VEXTRACTI128  $1, Y2, X3
	VPADDQ        X3, X2, X2
	VMOVQ         X2, AX
	ADDQ          AX, BX
	VPEXTRQ       $1, X2, AX
	ADDQ          AX, BX
	MOVQ          BX, ret+32(FP)
	VZEROUPPER
	RET
