package search

import (
	"cmp"
	"slices"
	"sync"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

// Signs rank only roughly, so each step of a search keeps more sources than are
// wanted, and reads more chunks of each. These give a recall@10 of 0.98.
const (
	extraNearest, extraLikely, extraFinalists = 100, 30, 8
	glanceChunks, extraChunks                 = 4, 5
)

// SourceQuery describes a search.
type SourceQuery struct {
	Terms []string
	// Embed gives the query's vector, and runs beside the keyword search. If that
	// is zero, Hybrid uses keywords alone.
	Embed   func() vector.Vector
	Mode    memory.SearchMode
	Filters memory.SourceFilters
	// Limit bounds the sources, and Chunks the chunks of each.
	Limit, Chunks int
}

// SourceHit is a source with its best chunks, best first.
type SourceHit struct {
	*Parent
	Score  float64
	Chunks []ChunkHit
}

// ChunkHit is a chunk found by a search.
type ChunkHit struct {
	Key memory.ChunkKey
	// Score fuses Cosine and Keyword.
	Score, Cosine, Keyword float64
}

// keywordScores holds the BM25 scores of one source's chunks.
type keywordScores map[memory.ChunkKey]float64

// Search returns each matching source once, best first. It has no floor.
func (s *Sources) Search(q SourceQuery) []SourceHit {
	candidates, topKeyword := map[string]keywordScores{}, 0.0
	scope := s.scopeOf(q.Filters)
	var matching sync.WaitGroup
	if q.Mode != memory.Vector {
		matching.Go(func() { candidates, topKeyword = scope.keywordMatches(q.Terms, q.Limit) })
	}
	var probe *vector.Probe
	var nearest []*Parent
	if query := q.Embed(); !query.IsZero() && q.Mode != memory.Keyword {
		probe = vector.NewProbe(query)
		nearest = scope.nearest(probe, 2*q.Limit+extraNearest)
	}
	matching.Wait()
	if probe == nil {
		q.Mode = memory.Keyword
	}

	hits := make([]SourceHit, 0, len(nearest)+len(candidates))
	for _, parent := range nearest {
		if candidates[parent.ContextID] == nil {
			hits = append(hits, SourceHit{Parent: parent})
		}
	}
	for id := range candidates {
		if parent := s.Get(id); parent != nil {
			hits = append(hits, SourceHit{Parent: parent})
		}
	}
	keepBest := func(limit int, score func(*Parent, keywordScores) SourceHit) {
		InParallel(len(hits), func(i int) { hits[i] = score(hits[i].Parent, candidates[hits[i].ContextID]) })
		slices.SortFunc(hits, func(a, b SourceHit) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ContextID, b.ContextID))
		})
		hits = hits[:min(limit, len(hits))]
	}
	scorer := scorer{q, probe, topKeyword, s.onDamage}
	if likely := 2*q.Limit + extraLikely; probe != nil && topKeyword > 0 && len(hits) > likely {
		keepBest(likely, scorer.guess)
	}
	if finalists := q.Limit + extraFinalists; probe != nil && len(hits) > finalists {
		keepBest(finalists, scorer.reading(glanceChunks))
	}
	keepBest(q.Limit, scorer.reading(2*q.Chunks+extraChunks))
	return hits
}
