package search

import (
	"maps"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	chunkKeywordWeight = 0.5
	// runnerUpWeight lets a second good chunk lift a source above one lucky passage.
	runnerUpWeight = 0.1
)

// scorer scores sources against one query.
type scorer struct {
	SourceQuery
	// probe is nil without a vector.
	probe      *vector.Probe
	topKeyword float64
	onDamage   func(error)
}

// guess reads no vector. It takes the source's nearest signs and its best keyword
// match to be of one chunk.
func (s scorer) guess(parent *Parent, matches keywordScores) SourceHit {
	var cosine, keyword float64
	if parent.Vectors.Len() > 0 {
		cosine = float64(s.probe.Estimate(parent.Vectors.Distance(s.probe)))
	}
	for _, score := range matches {
		keyword = max(keyword, score)
	}
	return SourceHit{Parent: parent, Score: fuse(s.Mode, chunkKeywordWeight, cosine, keyword, s.topKeyword)}
}

func (s scorer) reading(chunks int) func(*Parent, keywordScores) SourceHit {
	return func(parent *Parent, matches keywordScores) SourceHit { return s.score(parent, matches, chunks) }
}

// score fuses the two scores of the keyword matches, and of so many of the nearest chunks.
func (s scorer) score(parent *Parent, matches keywordScores, chunks int) SourceHit {
	best := top[ChunkHit]{limit: max(2, s.Chunks)}
	offer := func(key memory.ChunkKey, cosine float32) {
		hit := ChunkHit{Key: key, Cosine: float64(cosine), Keyword: matches[key]}
		hit.Score = fuse(s.Mode, chunkKeywordWeight, hit.Cosine, hit.Keyword, s.topKeyword)
		best.offer(hit, hit.Score)
	}
	matched := slices.Sorted(maps.Keys(matches))
	embedded := make([]bool, len(matched))
	if s.probe != nil {
		err := parent.Vectors.Cosines(s.probe, chunks, matched, func(key memory.ChunkKey, cosine float32) {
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
	hit := SourceHit{Parent: parent, Chunks: best.items[:min(s.Chunks, len(best.items))]}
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
