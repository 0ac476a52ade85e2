package vector

import (
	"math"
	"math/bits"
)

// signs holds one bit for each of a vector's first 384 dimensions: whether it is negative.
type signs [6]uint64

const signedDims = 64 * len(signs{})

func signsOf(v Vector) (s signs) {
	for i, x := range v.values[:min(len(v.values), signedDims)] {
		s[i/64] |= uint64(uint8(x)>>7) << (i % 64)
	}
	return s
}

// Probe is a query prepared for comparing with signs alone. Each dimension has
// a weight from 0 to 3, by its size in the query, and a distance is the weight
// of the dimensions whose signs differ. That ranks far better than counting them.
type Probe struct {
	vector Vector
	// high and low hold the two bits of each weight.
	signs, high, low signs
	weight           int
}

// MaxDistance bounds a Probe's distances.
const MaxDistance = 3 * signedDims

// weightStep is the size of one unit of weight, in standard deviations. It loses
// least for normally distributed values.
const weightStep = 0.65

// NewProbe prepares a query.
func NewProbe(query Vector) *Probe {
	p := &Probe{vector: query, signs: signsOf(query)}
	if query.scale == 0 {
		return p
	}
	step := weightStep * math.Sqrt(float64(dot(query.values, query.values))/float64(len(query.values)))
	for i, x := range query.values[:min(len(query.values), signedDims)] {
		weight := min(3, int(math.Abs(float64(x))/step+0.5))
		p.high[i/64] |= uint64(weight>>1) << (i % 64)
		p.low[i/64] |= uint64(weight&1) << (i % 64)
		p.weight += weight
	}
	return p
}

// distance is unrolled, since a search calls it for every chunk.
func (p *Probe) distance(s *signs) int {
	a, b, c := s[0]^p.signs[0], s[1]^p.signs[1], s[2]^p.signs[2]
	d, e, f := s[3]^p.signs[3], s[4]^p.signs[4], s[5]^p.signs[5]
	high := bits.OnesCount64(a&p.high[0]) + bits.OnesCount64(b&p.high[1]) + bits.OnesCount64(c&p.high[2]) +
		bits.OnesCount64(d&p.high[3]) + bits.OnesCount64(e&p.high[4]) + bits.OnesCount64(f&p.high[5])
	low := bits.OnesCount64(a&p.low[0]) + bits.OnesCount64(b&p.low[1]) + bits.OnesCount64(c&p.low[2]) +
		bits.OnesCount64(d&p.low[3]) + bits.OnesCount64(e&p.low[4]) + bits.OnesCount64(f&p.low[5])
	return 2*high + low
}

// Estimate is the cosine that a distance stands for, give or take 0.04.
func (p *Probe) Estimate(distance int) float32 {
	if p.weight == 0 {
		return 0
	}
	return 1 - 2*float32(distance)/float32(p.weight)
}

func (p *Probe) leastPortable(entries []entry) int {
	least := MaxDistance
	for i := range entries {
		least = min(least, p.distance(&entries[i].signs))
	}
	return least
}
