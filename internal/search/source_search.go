package search

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	chunkKeywordWeight = 0.5
	// runnerUpWeight lets a second good chunk lift a source above one lucky passage.
	runnerUpWeight = 0.1
	// minCandidates is how many sources each index proposes for fusion, at least.
	minCandidates = 50
	// keywordChunksPerSource bounds the keyword hits read for each candidate wanted.
	keywordChunksPerSource = 20
	// Signs rank only roughly, so more sources are compared exactly than are
	// wanted, and more chunks of each.
	extraNearest, extraChunks = 100, 5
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
	for _, parent := range nearest {
		if candidates[parent.ContextID] == nil {
			candidates[parent.ContextID] = nil
		}
	}
	if probe == nil {
		q.Mode = memory.Keyword
	}

	hits := make([]SourceHit, 0, len(candidates))
	for id, scores := range candidates {
		if parent := s.Get(id); parent != nil {
			if hit := s.score(q, probe, parent, scores, topKeyword); len(hit.Chunks) > 0 {
				hits = append(hits, hit)
			}
		}
	}
	slices.SortFunc(hits, func(a, b SourceHit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ContextID, b.ContextID))
	})
	return hits[:min(q.Limit, len(hits))]
}

// nearest returns about limit sources: those whose best chunk has the signs
// closest to the query's.
func (s *Sources) nearest(probe *vector.Probe, filters memory.SourceFilters, limit int) (nearest []*Parent) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	type candidate struct{ slot, distance int }
	var candidates []candidate
	cutoff := vector.NewCutoff(limit)
	for slot, set := range s.sets {
		if distance := set.Distance(probe); cutoff.Admits(distance) && set.Len() > 0 && filters.Match(&s.parents[slot].Source) {
			cutoff.Add(distance)
			candidates = append(candidates, candidate{slot, distance})
		}
	}
	for _, c := range candidates {
		if cutoff.Admits(c.distance) {
			nearest = append(nearest, s.parents[c.slot])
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

// score fuses each chunk's two scores, and takes over the keyword scores.
func (s *Sources) score(q SourceQuery, probe *vector.Probe, parent *Parent, scores keywordScores, topKeyword float64) SourceHit {
	best := top[ChunkHit]{limit: max(2, q.Chunks)}
	offer := func(key memory.ChunkKey, cosine float32) {
		hit := ChunkHit{Key: key, Cosine: float64(cosine), Keyword: scores[key]}
		hit.Score = fuse(q.Mode, chunkKeywordWeight, hit.Cosine, hit.Keyword, topKeyword)
		best.offer(hit, hit.Score)
		delete(scores, key)
	}
	matched := slices.Sorted(maps.Keys(scores))
	if probe != nil {
		if err := parent.Vectors.Cosines(probe, 2*q.Chunks+extraChunks, matched, offer); err != nil {
			s.onDamage(err)
		}
	}
	for _, key := range matched {
		if _, unembedded := scores[key]; unembedded {
			offer(key, 0)
		}
	}
	hit := SourceHit{Parent: parent, Chunks: best.items[:min(q.Chunks, len(best.items))]}
	if len(best.scores) > 0 {
		// A source of one chunk is its own runner-up, so that length earns nothing.
		runnerUp := best.scores[0]
		if len(best.scores) > 1 {
			runnerUp = best.scores[1]
		} else if parent.Chunks > 1 {
			runnerUp = 0
		}
		hit.Score = (1-runnerUpWeight)*best.scores[0] + runnerUpWeight*runnerUp
	}
	return hit
}
