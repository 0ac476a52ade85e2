package search

import "slices"

const (
	// coveredFrom is the keyword score at which a chunk bears on a query by its
	// words alone: it has about that share of them, weighed by rarity.
	coveredFrom = 0.45
	// shareOfBest drops what is far weaker than the best chunk found.
	shareOfBest = 0.4
)

// Relevant keeps the chunks that bear on the query, and the sources that have
// any. A chunk does so by meaning (from the model's relatedFrom cosine), by its
// words, or by a good part of each.
func Relevant(hits []SourceHit, relatedFrom float64) []SourceHit {
	var kept []SourceHit
	for _, hit := range hits {
		best := hits[0].Chunks[0].Score
		hit.Chunks = slices.DeleteFunc(slices.Clone(hit.Chunks), func(c ChunkHit) bool {
			meaning, words := max(0, c.Cosine)/relatedFrom, c.Keyword/coveredFrom
			return meaning*meaning+words*words < 1 || c.Score < shareOfBest*best
		})
		if len(hit.Chunks) > 0 {
			kept = append(kept, hit)
		}
	}
	return kept
}
