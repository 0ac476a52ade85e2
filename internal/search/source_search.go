package search

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	// minCandidates is how many sources the keyword index proposes for fusion, at least.
	minCandidates = 50
	// keywordChunksPerSource bounds the keyword hits read for each candidate wanted.
	keywordChunksPerSource = 20
	// scanShare is how many sources' signs make one job.
	scanShare = 256
	// Signs rank only roughly, so each step of a search keeps more sources than are
	// wanted, and reads more chunks of each. These give a recall@10 of 0.98.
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
	var matching sync.WaitGroup
	if q.Mode != memory.Vector {
		matching.Go(func() { candidates, topKeyword = s.keywordMatches(q, max(minCandidates, 2*q.Limit)) })
	}
	var probe *vector.Probe
	var nearest []*Parent
	if query := q.Embed(); !query.IsZero() && q.Mode != memory.Keyword {
		probe = vector.NewProbe(query)
		nearest = s.nearest(probe, q.Filters, 2*q.Limit+extraNearest)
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

// nearest returns about limit sources: those whose best chunk has the signs
// closest to the query's.
func (s *Sources) nearest(probe *vector.Probe, filters memory.SourceFilters, limit int) (nearest []*Parent) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	distances := make([]uint16, len(s.sets))
	InParallel((len(s.sets)+scanShare-1)/scanShare, func(share int) {
		for slot := share * scanShare; slot < min(len(s.sets), (share+1)*scanShare); slot++ {
			distances[slot] = uint16(s.sets[slot].Distance(probe))
		}
	})
	var slots []int
	cutoff := vector.NewCutoff(limit)
	for slot, distance := range distances {
		if cutoff.Admits(int(distance)) && s.sets[slot].Len() > 0 && filters.Match(&s.parents[slot].Source) {
			cutoff.Add(int(distance))
			slots = append(slots, slot)
		}
	}
	for _, slot := range slots {
		if cutoff.Admits(int(distances[slot])) {
			nearest = append(nearest, s.parents[slot])
		}
	}
	return nearest
}

// keywordMatches returns the best chunks by BM25, by source, and the best score.
func (s *Sources) keywordMatches(q SourceQuery, limit int) (matches map[string]keywordScores, topScore float64) {
	matches = map[string]keywordScores{}
	kept := 0
	err := s.keywords.Search(q.Terms, func(chunkID string, score float64) bool {
		id, hexKey, _ := strings.Cut(chunkID, ":")
		if matches[id] == nil {
			if parent := s.Get(id); parent == nil || !q.Filters.Match(&parent.Source) {
				return true
			}
			matches[id] = keywordScores{}
		}
		key, _ := strconv.ParseUint(hexKey, 16, 64)
		matches[id][memory.ChunkKey(key)], topScore = score, max(topScore, score)
		kept++
		// One long source may fill the budget alone, and must not hide the others.
		return len(matches) < 2*limit && (kept < keywordChunksPerSource*limit || len(matches) < q.Limit)
	})
	if err != nil {
		s.onDamage(err)
	}
	return matches, topScore
}
