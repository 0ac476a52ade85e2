package search

import (
	"strings"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/vector"
)

const (
	gemKeywordWeight = 0.25
	gemLambda        = 0.75
	// maxDiversified bounds MMR, whose cost is quadratic. Results past it stay
	// in order of score.
	maxDiversified = 50
)

// Gems holds every gem in memory, and searches the ones that are not hidden.
// It is safe for concurrent use.
type Gems struct {
	keywords *keyword.Index
	// onDamage hears of a keyword index that failed; the search goes on by scanning.
	onDamage func(error)
	table[*Entry]
}

// NewGems returns an empty view. The caller keeps keywords filled with each
// entry's Doc. With a nil index, keyword matches are found by scanning.
func NewGems(keywords *keyword.Index, onDamage func(error)) *Gems {
	return &Gems{keywords: keywords, onDamage: onDamage}
}

// GemQuery describes a search. Without a Vector, Hybrid uses keywords alone.
type GemQuery struct {
	Text   string
	Vector vector.Vector
	Mode   memory.SearchMode
	Limit  int
	// Keep, if set, is a strict filter.
	Keep func(*Entry) bool
}

func (q GemQuery) keeps(entry *Entry) bool {
	return entry.State != memory.Hidden && (q.Keep == nil || q.Keep(entry))
}

// GemHit is a gem found by a search.
type GemHit struct {
	*Entry
	// Score fuses Cosine and Keyword.
	Score, Cosine, Keyword float64
}

// Search returns the best gems, fused and then diversified. It has no floor.
func (g *Gems) Search(q GemQuery) []GemHit {
	if q.Limit <= 0 {
		return nil
	}
	if q.Vector.IsZero() && q.Mode != memory.Vector {
		q.Mode = memory.Keyword
	}
	best := top[GemHit]{limit: q.Limit + 2*min(q.Limit, maxDiversified) + 10}
	var matches top[*Entry]
	if q.Mode != memory.Vector {
		matches = g.keywordMatches(q, best.limit)
	}
	matched := make(map[string]bool, len(matches.items))
	for i, entry := range matches.items {
		hit := GemHit{Entry: entry, Keyword: matches.scores[i], Cosine: float64(vector.Cosine(q.Vector, entry.Vector))}
		hit.Score = fuse(q.Mode, gemKeywordWeight, hit.Cosine, hit.Keyword, matches.scores[0])
		best.offer(hit, hit.Score)
		matched[entry.ID] = true
	}
	if q.Mode != memory.Keyword && !q.Vector.IsZero() {
		for entry := range g.All() {
			if entry.Vector.IsZero() || !q.keeps(entry) {
				continue
			}
			cosine := float64(vector.Cosine(q.Vector, entry.Vector))
			if score := fuse(q.Mode, gemKeywordWeight, cosine, 0, 0); best.wants(score) && !matched[entry.ID] {
				best.offer(GemHit{Entry: entry, Score: score, Cosine: cosine}, score)
			}
		}
	}
	return diversifyGems(best.items, q.Limit)
}

// keywordMatches returns the best kept entries by BM25.
func (g *Gems) keywordMatches(q GemQuery, limit int) top[*Entry] {
	terms := keyword.QueryTerms(q.Text)
	matches := top[*Entry]{limit: limit}
	if g.keywords != nil {
		err := g.keywords.Search(terms, func(docID string, score float64) bool {
			id, _, _ := strings.Cut(docID, ":")
			if entry := g.Get(id); entry != nil && q.keeps(entry) {
				matches.offer(entry, score)
			}
			return len(matches.items) < limit
		})
		if err == nil {
			return matches
		}
		g.onDamage(err)
		matches = top[*Entry]{limit: limit}
	}
	for entry := range g.All() {
		if score := sharedTerms(terms, keyword.QueryTerms(entry.Value)); score > 0 && q.keeps(entry) {
			matches.offer(entry, score)
		}
	}
	return matches
}

// diversifyGems takes hits in order of score.
func diversifyGems(hits []GemHit, limit int) []GemHit {
	if len(hits) == 0 {
		return nil
	}
	head := min(len(hits), 3*maxDiversified)
	picks := min(limit, head)
	if limit > maxDiversified {
		head = min(head, maxDiversified)
		picks = head
	}
	scale := max(hits[0].Score, 0.01)
	picked := Diversify(hits[:head], picks, gemLambda,
		func(hit GemHit) float64 { return hit.Score / scale },
		func(a, b GemHit) float64 { return Likeness(a.Entry, b.Entry) })
	picked = append(picked, hits[head:]...)
	return picked[:min(limit, len(picked))]
}
