package search

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/store"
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
)

// Parent is a source with the vectors that it has so far. Once in Sources it never changes.
type Parent struct {
	store.SourceRecord
	Vectors []vector.Keyed
}

// Sources holds every source's record and vectors in memory. It is safe for
// concurrent use.
type Sources struct {
	keywords *keyword.Index
	// onDamage hears of a keyword index that failed; the search goes on by vector.
	onDamage func(error)

	mu      sync.RWMutex
	parents map[string]*Parent
}

// NewSources returns an empty view. The caller keeps keywords filled with each
// chunk, under its memory.ChunkID.
func NewSources(keywords *keyword.Index, onDamage func(error)) *Sources {
	return &Sources{keywords: keywords, onDamage: onDamage, parents: map[string]*Parent{}}
}

// Put adds a parent, or replaces the one with its id.
func (s *Sources) Put(parent *Parent) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.parents[parent.ContextID] = parent
}

// Delete removes a parent, if it is there.
func (s *Sources) Delete(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.parents, id)
}

// Get returns a parent, or nil.
func (s *Sources) Get(id string) *Parent {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.parents[id]
}

// All yields every parent, in no order. The loop's body must not call back into s.
func (s *Sources) All() iter.Seq[*Parent] {
	return func(yield func(*Parent) bool) {
		s.mu.RLock()
		defer s.mu.RUnlock()
		maps.Values(s.parents)(yield)
	}
}

// SourceQuery describes a search. Without a Vector, Hybrid uses keywords alone.
type SourceQuery struct {
	Terms   []string
	Vector  vector.Vector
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
	if q.Vector.IsZero() && q.Mode != memory.Vector {
		q.Mode = memory.Keyword
	}
	wanted := max(minCandidates, 2*q.Limit)
	var nearest []*Parent
	var scanning sync.WaitGroup
	if q.Mode != memory.Keyword && !q.Vector.IsZero() {
		scanning.Go(func() { nearest = s.nearest(q, wanted) })
	}
	candidates, topKeyword := map[string]keywordScores{}, 0.0
	if q.Mode != memory.Vector {
		candidates, topKeyword = s.keywordMatches(q, wanted)
	}
	scanning.Wait()
	for _, parent := range nearest {
		if candidates[parent.ContextID] == nil {
			candidates[parent.ContextID] = keywordScores{}
		}
	}

	var hits []SourceHit
	for id, scores := range candidates {
		if parent := s.Get(id); parent != nil {
			if hit := scoreSource(q, parent, scores, topKeyword); len(hit.Chunks) > 0 {
				hits = append(hits, hit)
			}
		}
	}
	slices.SortFunc(hits, func(a, b SourceHit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ContextID, b.ContextID))
	})
	return hits[:min(q.Limit, len(hits))]
}

// nearest returns the sources whose best chunk is closest to the query.
func (s *Sources) nearest(q SourceQuery, limit int) []*Parent {
	best := top[*Parent]{limit: limit}
	for parent := range s.All() {
		if len(parent.Vectors) == 0 || !q.Filters.Match(&parent.Source) {
			continue
		}
		closest := float32(-1)
		for i := range parent.Vectors {
			closest = max(closest, vector.Cosine(q.Vector, parent.Vectors[i].Vector))
		}
		best.offer(parent, float64(closest))
	}
	return best.items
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

// scoreSource fuses each chunk's two scores, and takes over the keyword scores.
func scoreSource(q SourceQuery, parent *Parent, scores keywordScores, topKeyword float64) SourceHit {
	best := top[ChunkHit]{limit: max(2, q.Chunks)}
	offer := func(key memory.ChunkKey, cosine float64) {
		hit := ChunkHit{Key: key, Cosine: cosine, Keyword: scores[key]}
		hit.Score = fuse(q.Mode, chunkKeywordWeight, hit.Cosine, hit.Keyword, topKeyword)
		best.offer(hit, hit.Score)
		delete(scores, key)
	}
	if q.Mode != memory.Keyword {
		for _, v := range parent.Vectors {
			offer(v.Key, float64(vector.Cosine(q.Vector, v.Vector)))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(scores)) {
		offer(key, 0)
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
