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
	// Signs rank only roughly, so each step of a search looks at more sources than
	// are wanted, and at more chunks of each.
	extraNearest, extraFinalists = 100, 5
	glanceChunks, extraChunks    = 2, 5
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
	keepBest := func(limit, chunks int) {
		for i, hit := range hits {
			hits[i] = s.score(q, probe, hit.Parent, chunks, candidates[hit.ContextID], topKeyword)
		}
		slices.SortFunc(hits, func(a, b SourceHit) int {
			return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ContextID, b.ContextID))
		})
		hits = hits[:min(limit, len(hits))]
	}
	if finalists := q.Limit + extraFinalists; probe != nil && len(hits) > finalists {
		keepBest(finalists, glanceChunks)
	}
	keepBest(q.Limit, 2*q.Chunks+extraChunks)
	return hits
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

// score fuses the two scores of the keyword matches, and of so many of the nearest chunks.
func (s *Sources) score(q SourceQuery, probe *vector.Probe, parent *Parent, chunks int, matches keywordScores, topKeyword float64) SourceHit {
	best := top[ChunkHit]{limit: max(2, q.Chunks)}
	offer := func(key memory.ChunkKey, cosine float32) {
		hit := ChunkHit{Key: key, Cosine: float64(cosine), Keyword: matches[key]}
		hit.Score = fuse(q.Mode, chunkKeywordWeight, hit.Cosine, hit.Keyword, topKeyword)
		best.offer(hit, hit.Score)
	}
	matched := slices.Sorted(maps.Keys(matches))
	embedded := make([]bool, len(matched))
	if probe != nil {
		err := parent.Vectors.Cosines(probe, chunks, matched, func(key memory.ChunkKey, cosine float32) {
			if at, found := slices.BinarySearch(matched, key); found {
				embedded[at] = true
			}
			offer(key, cosine)
		})
		if err != nil {
			s.onDamage(err)
		}
	}
	for i, key := range matched {
		if !embedded[i] {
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
