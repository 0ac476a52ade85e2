#include "textflag.h"

// func dotNEON(a, b *int8, n int) int32
//
// Go's assembler lacks the three signed instructions. A pair of products is at
// most 2*127*127, which fits 16 bits.
TEXT ·dotNEON(SB), NOSPLIT, $0-28
	MOVD a+0(FP), R0
	MOVD b+8(FP), R1
	MOVD n+16(FP), R2
	VEOR V0.B16, V0.B16, V0.B16

loop:
	VLD1.P 16(R0), [V1.B16]
	VLD1.P 16(R1), [V2.B16]
	WORD   $0x0E22C023      // smull  v3.8h, v1.8b, v2.8b
	WORD   $0x4E228023      // smlal2 v3.8h, v1.16b, v2.16b
	WORD   $0x4E606860      // sadalp v0.4s, v3.8h
	SUBS   $16, R2
	BNE    loop

	VADDV V0.S4, V0
	VMOV  V0.S[0], R0
	MOVW  R0, ret+24(FP)
	RET

// Two words of an entry: their differing signs, weighed bytewise into the first register.
#define WEIGH(signs, query, high, low) \
	VEOR query.B16, signs.B16, signs.B16 \
	VAND high.B16, signs.B16, V4.B16     \
	VAND low.B16, signs.B16, signs.B16   \
	VCNT V4.B16, V4.B16                  \
	VCNT signs.B16, signs.B16            \
	VADD V4.B16, signs.B16, signs.B16    \
	VADD V4.B16, signs.B16, signs.B16

// func leastNEON(query, high, low *signs, entries *entry, n int) int
TEXT ·leastNEON(SB), NOSPLIT, $0-48
	MOVD query+0(FP), R0
	VLD1 (R0), [V16.B16, V17.B16, V18.B16]
	MOVD high+8(FP), R0
	VLD1 (R0), [V19.B16, V20.B16, V21.B16]
	MOVD low+16(FP), R0
	VLD1 (R0), [V22.B16, V23.B16, V24.B16]
	MOVD entries+24(FP), R0
	MOVD n+32(FP), R1
	MOVD $-1, R2

next:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	WEIGH(V0, V16, V19, V22)
	WEIGH(V1, V17, V20, V23)
	WEIGH(V2, V18, V21, V24)
	VADD    V1.B16, V0.B16, V0.B16
	VADD    V2.B16, V0.B16, V0.B16
	VUADDLV V0.B16, V0
	VMOV    V0.H[0], R3
	CMP     R2, R3
	CSEL    LO, R3, R2, R2
	SUBS    $1, R1
	BNE     next

	MOVD R2, ret+40(FP)
	RET
