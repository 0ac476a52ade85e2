package vector

import "golang.org/x/sys/cpu"

func dot(a, b []int8) int32 {
	if !cpu.X86.HasAVX2 || len(a)%32 != 0 {
		return dotPortable(a, b)
	}
	return dotAVX2(&a[0], &b[0], len(a))
}

// dotAVX2 needs n to be a positive multiple of 32, and no value to be -128.
//
//go:noescape
func dotAVX2(a, b *int8, n int) int32
