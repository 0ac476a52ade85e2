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

func (p *Probe) least(entries []entry) int {
	if !cpu.X86.HasPOPCNT || len(entries) == 0 {
		return p.leastPortable(entries)
	}
	return leastPOPCNT(&p.signs, &p.high, &p.low, &entries[0], len(entries))
}

// leastPOPCNT needs n to be positive.
//
//go:noescape
func leastPOPCNT(query, high, low *signs, entries *entry, n int) int
