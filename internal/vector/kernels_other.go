//go:build !amd64 && !arm64

package vector

func dot(a, b []int8) int32 { return dotPortable(a, b) }

func (p *Probe) least(entries []entry) int { return p.leastPortable(entries) }
