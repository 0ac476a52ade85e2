package library

import (
	"cmp"
	"context"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/vector"
)

const (
	defaultLimit = 10
	maxLimit     = 10_000
	// maxQueryBytes is far more than the model and BM25 read of a query.
	maxQueryBytes = 32 << 10
)

// Query is what searches over gems and over sources have in common.
type Query struct {
	Text string
	Mode memory.SearchMode
	// Limit is the most results to return; 0 asks for the default.
	Limit int
}

// prepare checks a query, and fills in its defaults.
func (q *Query) prepare(engine engine) error {
	err := cmp.Or(memory.CheckEnum("mode", q.Mode), checkLimit(q.Limit))
	q.Text = strings.TrimSpace(strings.ToValidUTF8(q.Text[:min(len(q.Text), maxQueryBytes)], ""))
	q.Limit = min(cmp.Or(q.Limit, defaultLimit), maxLimit)
	if err == nil && q.Text != "" && q.Mode == memory.Vector && engine.model == nil {
		return memory.Errorf(memory.ErrUnavailable,
			"vector search needs the embedding model, which is not loaded: `backstory status` says why")
	}
	return err
}

// embed returns a prepared query's vector, if its mode has a use for one.
func (q *Query) embed(ctx context.Context, engine engine) vector.Vector {
	if q.Text == "" || q.Mode == memory.Keyword {
		return vector.Vector{}
	}
	return vector.Quantize(engine.embed(ctx, q.Text))
}

func checkLimit(limit int) error {
	if limit < 0 {
		return memory.Errorf(memory.ErrInvalid, "limit must be a positive number, not %d", limit)
	}
	return nil
}

// SearchGems returns the best gems that pass the filters and the site's rule, diversified.
func (l *Library) SearchGems(ctx context.Context, query Query, filters memory.GemFilters, site string) ([]memory.ScoredGem, error) {
	if err := filters.Check(); err != nil {
		return nil, err
	}
	defer l.queue.overtake()()
	engine, release := l.useEngine()
	defer release()
	if err := query.prepare(engine); err != nil {
		return nil, err
	}
	results, rule := []memory.ScoredGem{}, l.Settings().RuleFor(site)
	for _, hit := range l.gems.Search(search.GemQuery{
		Text: query.Text, Vector: query.embed(ctx, engine), Mode: query.Mode, Limit: query.Limit,
		Keep: func(entry *search.Entry) bool { return filters.Match(&entry.Gem) && rule.Allows(&entry.Gem) },
	}) {
		results = append(results, memory.ScoredGem{Gem: hit.Gem, Score: hit.Score})
	}
	return results, nil
}
