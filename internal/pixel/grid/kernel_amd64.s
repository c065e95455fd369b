//go:build !purego

#include "textflag.h"

// Each loop takes four rows at a time. The last vector ends at the last row,
// and so may repeat up to three rows of the one before it. The overlap kernels
// first take sixteen rows at a time.

// SETUP expects the row count in CX and the shift in AX. It leaves the shift in
// Y8, 64 less the shift in Y9, the last vector's first row in CX, and 0 in AX.
#define SETUP \
	VMOVQ        AX, X8; \
	VPBROADCASTQ X8, Y8; \
	NEGQ         AX;     \
	ADDQ         $64, AX; \
	VMOVQ        AX, X9; \
	VPBROADCASTQ X9, Y9; \
	SUBQ         $4, CX; \
	XORL         AX, AX

// SHIFTED leaves in Y0 four rows of the column made from SI and DX.
#define SHIFTED(row) \
	VMOVDQU (SI)(row*8), Y0; \
	VMOVDQU (DX)(row*8), Y1; \
	VPSRLVQ Y8, Y0, Y0;      \
	VPSLLVQ Y9, Y1, Y1;      \
	VPOR    Y1, Y0, Y0

// NIBBLES replaces each byte of y by its number of set bits, by looking up each nibble.
#define NIBBLES(y) \
	VPSRLW  $4, y, Y1;  \
	VPAND   Y5, y, y;   \
	VPAND   Y5, Y1, Y1; \
	VPSHUFB y, Y4, y;   \
	VPSHUFB Y1, Y4, Y1; \
	VPADDB  Y1, y, y

// TALLY adds the bytes of each of Y0's words to Y2's.
#define TALLY \
	VPSADBW Y3, Y0, Y0; \
	VPADDQ  Y0, Y2, Y2

DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

DATA lowNibbles<>+0(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL lowNibbles<>(SB), RODATA|NOPTR, $8

// Read from word 3-k, this masks out the first k rows of a vector.
DATA freshRows<>+24(SB)/8, $-1
DATA freshRows<>+32(SB)/8, $-1
DATA freshRows<>+40(SB)/8, $-1
DATA freshRows<>+48(SB)/8, $-1
GLOBL freshRows<>(SB), RODATA|NOPTR, $56

// func funnelAVX2(dst, a, b *uint64, n int, shift uint, keep uint64) uint64
TEXT ·funnelAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), DX
	MOVQ         n+24(FP), CX
	MOVQ         shift+32(FP), AX
	MOVQ         keep+40(FP), BX
	VMOVQ        BX, X3
	VPBROADCASTQ X3, Y3
	SETUP
	SHIFTED(CX)
	VPAND        Y3, Y0, Y2
	VMOVDQU      Y2, (DI)(CX*8)

loop:
	SHIFTED(AX)
	VPAND   Y3, Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	VPOR    Y0, Y2, Y2
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VEXTRACTI128 $1, Y2, X0
	VPOR         X0, X2, X2
	VPSRLDQ      $8, X2, X0
	VPOR         X0, X2, X2
	VMOVQ        X2, ret+48(FP)
	VZEROUPPER
	RET

// SHARED leaves in y the bits that four rows of DI share with the shifted
// column. The rows start offset bytes after row AX.
#define SHARED(offset, y) \
	VMOVDQU offset(SI)(AX*8), y;  \
	VMOVDQU offset(DX)(AX*8), Y1; \
	VPSRLVQ Y8, y, y;             \
	VPSLLVQ Y9, Y1, Y1;           \
	VPOR    Y1, y, y;             \
	VPAND   offset(DI)(AX*8), y, y

// func meetsAVX2(m, a, b *uint64, n int, shift uint) bool
TEXT ·meetsAVX2(SB), NOSPLIT, $0-41
	MOVQ m+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ n+24(FP), CX
	MOVQ shift+32(FP), AX
	SETUP
	LEAQ -12(CX), BX // the last row at which sixteen can start
	JMP  test

	// Sixteen rows share one test and one branch.
sixteen:
	SHARED(0, Y0)
	SHARED(32, Y10)
	SHARED(64, Y11)
	SHARED(96, Y12)
	VPOR   Y10, Y0, Y0
	VPOR   Y12, Y11, Y11
	VPOR   Y11, Y0, Y0
	VPTEST Y0, Y0
	JNE    done
	ADDQ   $16, AX

test:
	CMPQ AX, BX
	JLE  sixteen
	ADDQ $16, BX
	CMPQ AX, BX
	JEQ  done // no rows are left, and the zero flag says that none met
	CMPQ AX, CX
	JGE  last

loop:
	SHIFTED(AX)
	VPTEST (DI)(AX*8), Y0
	JNE    done
	ADDQ   $4, AX
	CMPQ   AX, CX
	JLT    loop

last:
	SHIFTED(CX)
	VPTEST (DI)(CX*8), Y0

done:
	SETNE ret+40(FP)
	VZEROUPPER
	RET

// func countSharedAVX2(m, a, b *uint64, n int, shift uint) int
TEXT ·countSharedAVX2(SB), NOSPLIT, $0-48
	MOVQ           m+0(FP), DI
	MOVQ           a+8(FP), SI
	MOVQ           b+16(FP), DX
	MOVQ           n+24(FP), CX
	MOVQ           shift+32(FP), AX
	SETUP
	VPXOR          Y2, Y2, Y2
	VPXOR          Y3, Y3, Y3
	VBROADCASTI128 nibbleCounts<>(SB), Y4
	VPBROADCASTQ   lowNibbles<>(SB), Y5
	LEAQ           -12(CX), BX
	JMP            test

sixteen:
	SHARED(0, Y0)
	SHARED(32, Y10)
	SHARED(64, Y11)
	SHARED(96, Y12)
	NIBBLES(Y0)
	NIBBLES(Y10)
	NIBBLES(Y11)
	NIBBLES(Y12)
	VPADDB  Y10, Y0, Y0
	VPADDB  Y12, Y11, Y11
	VPADDB  Y11, Y0, Y0
	TALLY
	ADDQ    $16, AX

test:
	CMPQ AX, BX
	JLE  sixteen
	ADDQ $16, BX
	CMPQ AX, BX
	JEQ  sum
	CMPQ AX, CX
	JGE  last

loop:
	SHARED(0, Y0)
	NIBBLES(Y0)
	TALLY
	ADDQ  $4, AX
	CMPQ  AX, CX
	JLT   loop

last:
	SHIFTED(CX)
	VPAND (DI)(CX*8), Y0, Y0
	SUBQ  AX, CX
	LEAQ  freshRows<>+24(SB), AX
	VPAND (AX)(CX*8), Y0, Y0
	NIBBLES(Y0)
	TALLY

sum:
	VEXTRACTI128 $1, Y2, X0
	VPADDQ       X0, X2, X2
	VPSRLDQ      $8, X2, X0
	VPADDQ       X0, X2, X2
	VMOVQ        X2, ret+40(FP)
	VZEROUPPER
	RET

// func andWordsAVX2(dst, a, b *uint64, n int, flip uint64)
TEXT ·andWordsAVX2(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), DX
	MOVQ         n+24(FP), CX
	MOVQ         flip+32(FP), AX
	VMOVQ        AX, X1
	VPBROADCASTQ X1, Y1
	SUBQ         $4, CX
	XORL         AX, AX
	VPXOR        (DX)(CX*8), Y1, Y2
	VPAND        (SI)(CX*8), Y2, Y2

loop:
	VPXOR   (DX)(AX*8), Y1, Y0
	VPAND   (SI)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMOVDQU Y2, (DI)(CX*8)
	VZEROUPPER
	RET

// SIGNS leaves in DX the chosen bit of the four words from row on.
#define SIGNS(row) \
	VMOVDQU   (SI)(row*8), Y0; \
	VPSLLVQ   Y1, Y0, Y0;      \
	VMOVMSKPD Y0, DX

// func gatherBitsAVX2(words *uint64, n int, bit uint) uint64
TEXT ·gatherBitsAVX2(SB), NOSPLIT, $0-32
	MOVQ         words+0(FP), SI
	MOVQ         n+8(FP), CX
	MOVQ         $63, AX
	SUBQ         bit+16(FP), AX
	VMOVQ        AX, X1
	VPBROADCASTQ X1, Y1
	SUBQ         $4, CX
	SIGNS(CX)
	MOVQ         DX, BX
	SHLQ         CX, BX
	ANDQ         $~3, CX
	XORL         AX, AX

loop:
	SIGNS(CX)
	SHLQ $4, AX
	ORQ  DX, AX
	SUBQ $4, CX
	JGE  loop

	ORQ  BX, AX
	MOVQ AX, ret+24(FP)
	VZEROUPPER
	RET

// func xorWordsAVX2(dst, a, b *uint64, n int) uint64
TEXT ·xorWordsAVX2(SB), NOSPLIT, $0-40
	MOVQ    dst+0(FP), DI
	MOVQ    a+8(FP), SI
	MOVQ    b+16(FP), DX
	MOVQ    n+24(FP), CX
	SUBQ    $4, CX
	XORL    AX, AX
	VMOVDQU (DX)(CX*8), Y2
	VPXOR   (SI)(CX*8), Y2, Y2
	VMOVDQA Y2, Y1

loop:
	VMOVDQU (DX)(AX*8), Y0
	VPXOR   (SI)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	VPOR    Y0, Y1, Y1
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMOVDQU      Y2, (DI)(CX*8)
	VEXTRACTI128 $1, Y1, X0
	VPOR         X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPOR         X1, X0, X0
	VMOVQ        X0, ret+32(FP)
	VZEROUPPER
	RET

// func orWordsAVX2(dst, a, b *uint64, n int)
TEXT ·orWordsAVX2(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DI
	MOVQ    a+8(FP), SI
	MOVQ    b+16(FP), DX
	MOVQ    n+24(FP), CX
	SUBQ    $4, CX
	XORL    AX, AX
	VMOVDQU (DX)(CX*8), Y2
	VPOR    (SI)(CX*8), Y2, Y2

loop:
	VMOVDQU (DX)(AX*8), Y0
	VPOR    (SI)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMOVDQU Y2, (DI)(CX*8)
	VZEROUPPER
	RET

// func nonzeroAVX2(words *[64]uint64) uint64
TEXT ·nonzeroAVX2(SB), NOSPLIT, $0-16
	MOVQ  words+0(FP), SI
	VPXOR Y1, Y1, Y1
	XORL  AX, AX
	MOVQ  $60, CX

loop:
	VPCMPEQQ  (SI)(CX*8), Y1, Y0
	VMOVMSKPD Y0, DX
	SHLQ      $4, AX
	ORQ       DX, AX
	SUBQ      $4, CX
	JGE       loop

	NOTQ AX
	MOVQ AX, ret+8(FP)
	VZEROUPPER
	RET
