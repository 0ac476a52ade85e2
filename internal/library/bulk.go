package library

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/search"
)

// UpdateGems makes one edit to many gems, and counts those that it changed. An
// edit that any of them cannot take changes none.
func (l *Library) UpdateGems(ctx context.Context, ids []string, edit memory.GemEdit) (int, error) {
	edit.MoveTo, edit.AddTo = strings.TrimSpace(edit.MoveTo), strings.TrimSpace(edit.AddTo)
	if edit == (memory.GemEdit{}) {
		return 0, memory.Errorf(memory.ErrInvalid, "edit needs one of state, semanticType, moveTo and addTo")
	}
	apply := func(gem *memory.Gem) error {
		var fields memory.GemFields
		if edit.State != "" {
			fields.State = &edit.State
		}
		if edit.SemanticType != "" {
			fields.SemanticType = &edit.SemanticType
		}
		if edit.MoveTo != "" {
			fields.Collections = &[]string{edit.MoveTo, edit.AddTo}
		} else if edit.AddTo != "" && !memory.ContainsFold(gem.Collections, edit.AddTo) {
			fields.Collections = new(append(slices.Clone(gem.Collections), edit.AddTo))
		}
		return setFields(gem, fields)
	}
	for _, entry := range l.entries(ids) {
		if err := apply(new(entry.Gem)); err != nil {
			return 0, err
		}
	}
	return l.editGems(ctx, ids, apply)
}

// editGems saves the gems that edit changes. It must leave their values alone,
// and ask for no automatic label.
func (l *Library) editGems(ctx context.Context, ids []string, edit func(*memory.Gem) error) (changed int, err error) {
	now := memory.Now()
	err = l.inBatches(ctx, ids, func(entries []*search.Entry) error {
		var changes []gemChange
		for _, entry := range entries {
			gem := entry.Gem
			if err := edit(&gem); err != nil {
				return err
			}
			if !reflect.DeepEqual(gem, entry.Gem) {
				gem.UpdatedAt = now
				changes = append(changes, gemChange{gem: gem})
			}
		}
		changed += len(changes)
		return l.saveGems(changes...)
	})
	return changed, err
}

// DeleteGems removes gems, and counts those that were there.
func (l *Library) DeleteGems(ctx context.Context, ids []string) (deleted int, err error) {
	err = l.inBatches(ctx, ids, func(entries []*search.Entry) error {
		deleted += len(entries)
		return l.removeGems(entries...)
	})
	return deleted, err
}

// RestoreGems puts gems back as they were, ids and dates included. It counts
// those that it leaves: reworded since, or deleted and then said by another gem.
func (l *Library) RestoreGems(ctx context.Context, gems []memory.Gem) (superseded int, err error) {
	earlier, ids := map[string]memory.Gem{}, make([]string, len(gems))
	for i, gem := range gems {
		if earlier[gem.ID], err = checkedGem(gem); err != nil {
			return 0, err
		}
		ids[i] = gem.ID
	}
	err = l.inBatches(ctx, ids, func(entries []*search.Entry) error {
		var changes []gemChange
		for _, entry := range entries {
			gem := earlier[entry.ID]
			if delete(earlier, entry.ID); gem.Value != entry.Value {
				superseded++
				continue
			}
			if len(gem.Collections) == 0 {
				gem.Collections = entry.Collections
			}
			gem.SemanticType = cmp.Or(gem.SemanticType, entry.SemanticType)
			changes = append(changes, gemChange{gem: gem})
		}
		return l.saveGems(changes...)
	})
	var counts memory.ImportCounts
	for batch := range slices.Chunk(slices.SortedFunc(maps.Values(earlier), oldestFirst), gemsPerCommit) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = l.insertGems(batch, &counts)
		}
	}
	return superseded + counts.Present, err
}

// inBatches calls commit, holding writing, with each batch of the gems that
// still exist. Other writers take their turns in between.
func (l *Library) inBatches(ctx context.Context, ids []string, commit func([]*search.Entry) error) error {
	for batch := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), gemsPerCommit) {
		err := ctx.Err()
		if err == nil {
			l.writing.Lock()
			err = commit(l.entries(batch))
			l.writing.Unlock()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) entries(ids []string) (entries []*search.Entry) {
	for _, id := range ids {
		if entry := l.gems.Get(id); entry != nil {
			entries = append(entries, entry)
		}
	}
	return entries
}
