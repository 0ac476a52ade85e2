package library

import (
	"context"

	"backstory/internal/memory"
	"backstory/internal/search"
)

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
