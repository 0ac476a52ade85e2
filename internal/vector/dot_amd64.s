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
