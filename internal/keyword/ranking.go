package keyword

import (
	"cmp"
	"iter"
	"slices"
	"sync"
)

// ranking sums scores by Bleve's document number.
type ranking struct {
	scores []float32
	// docs lists those with a score, of which best is the highest.
	docs []uint32
	best float32
}

var rankings = sync.Pool{New: func() any { return new(ranking) }}

func newRanking(numbered int) *ranking {
	r := rankings.Get().(*ranking)
	r.scores = slices.Grow(r.scores[:0], numbered)[:numbered]
	return r
}

func (r *ranking) release() {
	clear(r.scores)
	r.docs, r.best = r.docs[:0], 0
	rankings.Put(r)
}

func (r *ranking) add(doc uint32, score float32) {
	if r.scores[doc] == 0 {
		r.docs = append(r.docs, doc)
	}
	if r.scores[doc] += score; r.scores[doc] > r.best {
		r.best = r.scores[doc]
	}
}

// bestFirst sorts one band of scores at a time, since few documents are ever asked for.
func (r *ranking) bestFirst() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		const levels = 1024
		scale := (levels - 1) / r.best
		level := func(doc uint32) int { return min(levels-1, int(r.scores[doc]*scale)) }
		var counts [levels]int
		for _, doc := range r.docs {
			counts[level(doc)]++
		}
		for above, wanted := levels, 256; above > 0; wanted *= 4 {
			from, size := above, 0
			for ; from > 0 && size < wanted; from-- {
				size += counts[from-1]
			}
			band := make([]uint32, 0, size)
			for _, doc := range r.docs {
				if at := level(doc); at >= from && at < above {
					band = append(band, doc)
				}
			}
			slices.SortFunc(band, func(a, b uint32) int { return cmp.Or(cmp.Compare(r.scores[b], r.scores[a]), cmp.Compare(a, b)) })
			for _, doc := range band {
				if !yield(doc) {
					return
				}
			}
			above = from
		}
	}
}
