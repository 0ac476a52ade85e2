package vector

func dot(a, b []int8) int32 {
	if len(a)%16 != 0 {
		return dotPortable(a, b)
	}
	return dotNEON(&a[0], &b[0], len(a))
}

// dotNEON needs n to be a positive multiple of 16, and no value to be -128.
//
//go:noescape
func dotNEON(a, b *int8, n int) int32

func (p *Probe) least(entries []entry) int {
	if len(entries) == 0 {
		return MaxDistance
	}
	return leastNEON(&p.signs, &p.high, &p.low, &entries[0], len(entries))
}

// leastNEON needs n to be positive.
//
//go:noescape
func leastNEON(query, high, low *signs, entries *entry, n int) int
