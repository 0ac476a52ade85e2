#include "textflag.h"

// func dotAVX2(a, b *int8, n int) int32
//
// VPMADDUBSW multiplies unsigned by signed bytes, so a's signs move onto b.
// Its pair sums are at most 2*127*127 and cannot saturate.
TEXT ·dotAVX2(SB), NOSPLIT, $0-28
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ n+16(FP), CX
	VPXOR    Y0, Y0, Y0
	VPCMPEQW Y3, Y3, Y3
	VPSRLW   $15, Y3, Y3 // sixteen ones

loop:
	VMOVDQU    (SI), Y1
	VMOVDQU    (DI), Y2
	VPSIGNB    Y1, Y2, Y2
	VPABSB     Y1, Y1
	VPMADDUBSW Y2, Y1, Y1
	VPMADDWD   Y3, Y1, Y1
	VPADDD     Y1, Y0, Y0
	ADDQ       $32, SI
	ADDQ       $32, DI
	SUBQ       $32, CX
	JNZ        loop

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	VZEROUPPER
	MOVL         AX, ret+24(FP)
	RET

// One word of an entry: its differing signs, counted under each mask into AX and BX.
#define WORD_AT(at) \
	MOVQ    at(SI), R11  \
	XORQ    at(R8), R11  \
	MOVQ    at(R9), R12  \
	ANDQ    R11, R12     \
	ANDQ    at(R10), R11 \
	POPCNTQ R12, R12     \
	POPCNTQ R11, R11     \
	ADDQ    R12, AX      \
	ADDQ    R11, BX

// func leastPOPCNT(query, high, low *signs, entries *entry, n int) int
TEXT ·leastPOPCNT(SB), NOSPLIT, $0-48
	MOVQ query+0(FP), R8
	MOVQ high+8(FP), R9
	MOVQ low+16(FP), R10
	MOVQ entries+24(FP), SI
	MOVQ n+32(FP), CX
	MOVQ $-1, DX

next:
	PREFETCHT0 1024(SI)
	XORL AX, AX
	XORL BX, BX
	WORD_AT(0)
	WORD_AT(8)
	WORD_AT(16)
	WORD_AT(24)
	WORD_AT(32)
	WORD_AT(40)
	LEAQ    (BX)(AX*2), AX
	CMPQ    AX, DX
	CMOVQCS AX, DX
	ADDQ    $64, SI
	DECQ    CX
	JNZ     next

	MOVQ DX, ret+40(FP)
	RET
