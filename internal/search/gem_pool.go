package search

import (
	"slices"

	"backstory/internal/vector"
)

const (
	// poolKeywordMatches is how many gems of a Pool get a keyword score.
	poolKeywordMatches = 40
	// poolShare is how many gems make one job.
	poolShare = 512
)

// Pool holds gems scored against one text, so that several searches for that
// text, each weighing gems in its own way, read the indexes once.
type Pool []GemHit

// Pool scores every gem that the query keeps, and holds those that are wanted.
// The query's Mode and Limit are not used. Keep and wanted may run concurrently.
func (g *Gems) Pool(q GemQuery, wanted func(GemHit) bool) Pool {
	matches := g.keywordMatches(q, poolKeywordMatches)
	keywords := make(map[*Entry]float64, len(matches.items))
	for i, entry := range matches.items {
		keywords[entry] = matches.scores[i]
	}
	g.mu.RLock()
	defer g.mu.RUnlock()
	shares := slices.Collect(slices.Chunk(g.items, poolShare))
	pools := make([]Pool, len(shares))
	InParallel(len(shares), func(i int) {
		for _, entry := range shares[i] {
			hit := GemHit{Entry: entry, Keyword: keywords[entry], Cosine: float64(vector.Cosine(q.Vector, entry.Vector))}
			if wanted(hit) && q.keeps(entry) {
				pools[i] = append(pools[i], hit)
			}
		}
	})
	return slices.Concat(pools...)
}

// Search returns the gems with the best positive scores, diversified.
func (p Pool) Search(limit int, score func(GemHit) float64) []GemHit {
	best := top[GemHit]{limit: 3 * limit}
	for _, hit := range p {
		if hit.Score = score(hit); hit.Score > 0 {
			best.offer(hit, hit.Score)
		}
	}
	return diversifyGems(best.items, limit)
}
