// Package search owns ranking: it fuses BM25 with vector similarity, and
// diversifies the result. It holds the in-memory view of the library that
// searches read.
package search

import (
	"slices"

	"backstory/internal/memory"
)

// weakestTopMatch keeps a query's best keyword match from counting in full when
// it covers only a sliver of the query.
const weakestTopMatch = 0.25

// fuse blends a cosine with a keyword score, the latter relative to the query's
// best. Scores, unlike ranks, keep how far ahead a clear winner is.
func fuse(mode memory.SearchMode, keywordWeight, cosine, keyword, topKeyword float64) float64 {
	switch mode {
	case memory.Keyword:
		return keyword
	case memory.Vector:
		return cosine
	default:
		return (1-keywordWeight)*cosine + keywordWeight*keyword/max(topKeyword, weakestTopMatch)
	}
}

// Diversify picks up to limit items by maximal marginal relevance: each pick
// maximises lambda*score - (1-lambda)*(likeness to the nearest earlier pick).
func Diversify[T any](items []T, limit int, lambda float64, score func(T) float64, likeness func(a, b T) float64) []T {
	rest := slices.Clone(items)
	nearest := make([]float64, len(rest))
	picked := make([]T, 0, min(limit, len(rest)))
	for len(picked) < limit && len(rest) > 0 {
		value := func(i int) float64 { return lambda*score(rest[i]) - (1-lambda)*nearest[i] }
		best := 0
		for i := range rest {
			if value(i) > value(best) {
				best = i
			}
		}
		pick := rest[best]
		picked = append(picked, pick)
		rest, nearest = slices.Delete(rest, best, best+1), slices.Delete(nearest, best, best+1)
		for i, item := range rest {
			nearest[i] = max(nearest[i], likeness(pick, item))
		}
	}
	return picked
}

// top keeps the highest-scoring items offered to it, best first.
type top[T any] struct {
	limit  int
	items  []T
	scores []float64
}

func (t *top[T]) wants(score float64) bool {
	return len(t.items) < t.limit || score > t.scores[len(t.scores)-1]
}

func (t *top[T]) offer(item T, score float64) {
	if !t.wants(score) {
		return
	}
	at, _ := slices.BinarySearchFunc(t.scores, score, func(kept, score float64) int {
		if kept >= score {
			return -1
		}
		return 1
	})
	keep := min(len(t.items)+1, t.limit)
	t.items, t.scores = slices.Insert(t.items, at, item)[:keep], slices.Insert(t.scores, at, score)[:keep]
}
