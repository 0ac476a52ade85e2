package library

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"backstory/internal/memory"
	"backstory/internal/overlap"
)

// gemsPerCommit keeps a batch of the longest gems within one transaction.
const gemsPerCommit = 200

// AddGems saves many facts at once. They are found by keyword on return, and the
// queue embeds them and improves their automatic labels. A fact that is already
// there is skipped, so a caller may retry freely.
func (l *Library) AddGems(ctx context.Context, facts []memory.Fact) (memory.ImportCounts, error) {
	counts := memory.ImportCounts{Reasons: []memory.ImportReason{}}
	// Gems of one moment are listed by id, so the ids follow the list's order.
	ids := make([]string, len(facts))
	for i := range ids {
		ids[i] = newID()
	}
	slices.Sort(ids)
	now, number := memory.Now(), 0
	for batch := range slices.Chunk(facts, gemsPerCommit) {
		var gems []memory.Gem
		for _, fact := range batch {
			number++
			if gem, err := gemOf(ids[number-1], fact, now); err != nil {
				counts.Fail(fmt.Sprintf("gem %d", number), err)
			} else {
				gems = append(gems, gem)
			}
		}
		if err := ctx.Err(); err != nil {
			return counts, err
		}
		if err := l.insertGems(gems, &counts); err != nil {
			return counts, err
		}
	}
	return counts, nothingImported("the list of gems", counts)
}

func gemOf(id string, fact memory.Fact, now time.Time) (memory.Gem, error) {
	gem := memory.Gem{ID: id, CreatedAt: cmp.Or(fact.CreatedAt.UTC(), fact.UpdatedAt.UTC(), now)}
	gem.UpdatedAt = cmp.Or(fact.UpdatedAt.UTC(), gem.CreatedAt)
	if max(gem.CreatedAt.Year(), gem.UpdatedAt.Year()) > 9999 || min(gem.CreatedAt.Year(), gem.UpdatedAt.Year()) < 1 {
		return gem, memory.Errorf(memory.ErrInvalid, "a gem's dates must be within the years 1 to 9999")
	}
	err := setFields(&gem, memory.GemFields{
		Value: &fact.Value, Collections: &fact.Collections, SemanticType: &fact.SemanticType, State: &fact.State,
	})
	return gem, err
}

// insertGems commits those of a batch that are new, and labels from their words
// alone the ones that have no labels.
func (l *Library) insertGems(gems []memory.Gem, counts *memory.ImportCounts) error {
	if len(gems) == 0 {
		return nil
	}
	current, release := l.useEngine()
	defer release()
	changes, keys := make([]gemChange, len(gems)), make([]string, len(gems))
	for i, gem := range gems {
		described := engine{planner: current.planner}.describe(l.closing, gem.Value)
		if len(gem.Collections) == 0 {
			gem.Collections = described.labels.Collections
		}
		gem.SemanticType = cmp.Or(gem.SemanticType, described.labels.SemanticType)
		changes[i], keys[i] = gemChange{gem, &described}, overlap.Key(gem.Value)
	}

	l.queue.yield()
	l.writing.Lock()
	defer l.writing.Unlock()
	var fresh []gemChange
	taken := map[string]bool{}
	for i, change := range changes {
		id, key := "id "+change.gem.ID, keys[i]
		if l.gemIDs[key] != "" || l.gems.Get(change.gem.ID) != nil || taken[key] || taken[id] {
			counts.SkipPresent(change.gem.Value)
			continue
		}
		fresh, taken[key], taken[id] = append(fresh, change), true, true
	}
	if len(fresh) == 0 {
		return nil
	}
	if err := l.saveGems(fresh...); err != nil {
		return err
	}
	counts.Imported += len(fresh)
	return nil
}
