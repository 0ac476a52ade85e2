package search

import (
	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	// minCandidates is how many sources the keyword index proposes for fusion, at least.
	minCandidates = 100
	// keywordChunksPerSource bounds the keyword hits read for each candidate wanted.
	keywordChunksPerSource = 10
	// scanShare is how many sources' signs make one job.
	scanShare = 256
)

// narrowChunks is the most chunks for which going straight to them beats
// searching the whole library and passing over the others. Tests lower it.
var narrowChunks = 10_000

// scope is the sources that pass a search's filters. Each index proposes its candidates from it.
type scope struct {
	*Sources
	filters memory.SourceFilters
	// narrow says that few pass, and then listed holds them all.
	narrow bool
	listed []row
}

func (s *Sources) scopeOf(filters memory.SourceFilters) scope {
	wide := scope{Sources: s, filters: filters}
	if filters.IsZero() {
		return wide
	}
	var listed []row
	chunks := 0
	for r := range s.rows.All() {
		if filters.Match(&r.parent.Source) {
			if chunks += r.parent.Chunks; chunks > narrowChunks {
				return wide
			}
			listed = append(listed, r)
		}
	}
	return scope{s, filters, true, listed}
}

// nearest returns about limit sources: those whose best chunk has the signs
// closest to the query's.
func (s scope) nearest(probe *vector.Probe, limit int) (nearest []*Parent) {
	rows := s.listed
	if !s.narrow {
		s.rows.mu.RLock()
		defer s.rows.mu.RUnlock()
		rows = s.rows.items
	}
	distances := make([]uint16, len(rows))
	InParallel((len(rows)+scanShare-1)/scanShare, func(share int) {
		for slot := share * scanShare; slot < min(len(rows), (share+1)*scanShare); slot++ {
			distances[slot] = uint16(rows[slot].vectors.Distance(probe))
		}
	})
	var slots []int
	cutoff := vector.NewCutoff(limit)
	for slot, distance := range distances {
		if cutoff.Admits(int(distance)) && rows[slot].vectors.Len() > 0 && s.filters.Match(&rows[slot].parent.Source) {
			cutoff.Add(int(distance))
			slots = append(slots, slot)
		}
	}
	for _, slot := range slots {
		if cutoff.Admits(int(distances[slot])) {
			nearest = append(nearest, rows[slot].parent)
		}
	}
	return nearest
}

// keywordMatches returns the best chunks by BM25, by source, and the best score,
// for a search that wants so many sources.
func (s scope) keywordMatches(terms []string, wanted int) (matches map[string]keywordScores, topScore float64) {
	matches = map[string]keywordScores{}
	limit, kept := max(minCandidates, 4*wanted), 0
	visit := func(chunkID string, score float64) bool {
		id, key := memory.SplitChunkID(chunkID)
		if matches[id] == nil {
			if parent := s.Get(id); parent == nil || !s.filters.Match(&parent.Source) {
				return true
			}
			matches[id] = keywordScores{}
		}
		matches[id][key], topScore = score, max(topScore, score)
		kept++
		// One long source may fill the budget alone, and must not hide the others.
		return len(matches) < limit && (kept < keywordChunksPerSource*limit || len(matches) < wanted)
	}
	var err error
	if s.narrow {
		prefixes := make([]string, len(s.listed))
		for i, r := range s.listed {
			prefixes[i] = memory.ChunkIDPrefix(r.id())
		}
		err = s.keywords.SearchWithin(prefixes, terms, visit)
	} else {
		err = s.keywords.Search(terms, visit)
	}
	if err != nil {
		s.onDamage(err)
	}
	return matches, topScore
}
