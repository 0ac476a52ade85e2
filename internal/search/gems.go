package search

import (
	"iter"
	"slices"
	"strings"
	"sync"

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

	mu      sync.RWMutex
	entries []*Entry
	slots   map[string]int
}

// NewGems returns an empty view. The caller keeps keywords filled with each
// entry's Doc. With a nil index, keyword matches are found by scanning.
func NewGems(keywords *keyword.Index, onDamage func(error)) *Gems {
	return &Gems{keywords: keywords, onDamage: onDamage, slots: map[string]int{}}
}

// Put adds an entry, or replaces the one with its id.
func (g *Gems) Put(entry *Entry) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if slot, ok := g.slots[entry.ID]; ok {
		g.entries[slot] = entry
		return
	}
	g.slots[entry.ID] = len(g.entries)
	g.entries = append(g.entries, entry)
}

// Delete removes an entry, if it is there.
func (g *Gems) Delete(id string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	slot, ok := g.slots[id]
	if !ok {
		return
	}
	last := len(g.entries) - 1
	g.entries[slot] = g.entries[last]
	g.slots[g.entries[slot].ID] = slot
	g.entries[last] = nil
	g.entries = g.entries[:last]
	delete(g.slots, id)
}

// Get returns an entry, or nil.
func (g *Gems) Get(id string) *Entry {
	g.mu.RLock()
	defer g.mu.RUnlock()
	if slot, ok := g.slots[id]; ok {
		return g.entries[slot]
	}
	return nil
}

// Len counts the entries, hidden ones included.
func (g *Gems) Len() int {
	g.mu.RLock()
	defer g.mu.RUnlock()
	return len(g.entries)
}

// All yields every entry, hidden ones included, in no order. The loop's body
// must not call back into g.
func (g *Gems) All() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		g.mu.RLock()
		defer g.mu.RUnlock()
		for _, entry := range g.entries {
			if !yield(entry) {
				return
			}
		}
	}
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
	shares := slices.Collect(slices.Chunk(g.entries, poolShare))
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
