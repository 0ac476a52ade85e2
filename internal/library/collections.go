package library

import (
	"context"
	"maps"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/planner"
)

// Collections lists by name the collections in use, and those that automatic
// filing may yet use. Names that differ only in letter case are one collection.
func (l *Library) Collections() []memory.Collection {
	byKey := map[string]memory.Collection{}
	for _, name := range planner.Collections() {
		byKey[strings.ToLower(name)] = memory.Collection{Name: name}
	}
	for entry := range l.gems.All() {
		for _, name := range entry.Collections {
			key := strings.ToLower(name)
			known := byKey[key]
			if known.Gems == 0 || name < known.Name {
				known.Name = name
			}
			known.Gems++
			byKey[key] = known
		}
	}
	collections := make([]memory.Collection, 0, len(byKey))
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		collections = append(collections, byKey[key])
	}
	return collections
}

// RenameCollection renames a collection, or merges it into another, and counts
// the gems that moved. Their collections are the user's own from then on. A site
// that could not get them still cannot, at any point along the way.
func (l *Library) RenameCollection(ctx context.Context, from, to string) (int, error) {
	names, err := memory.CleanCollections([]string{to})
	if err != nil {
		return 0, err
	}
	if len(names) == 0 {
		return 0, memory.Errorf(memory.ErrInvalid, "a collection needs a name")
	}
	to = names[0]
	var ids []string
	for entry := range l.gems.All() {
		if memory.ContainsFold(entry.Collections, from) {
			ids = append(ids, entry.ID)
		}
	}
	if len(ids) == 0 {
		return 0, memory.Errorf(memory.ErrNotFound, "no gem is in a collection called %.100q", from)
	}
	renamed := func(names []string) []string {
		names = slices.Clone(names)
		for i, name := range names {
			if strings.EqualFold(name, from) {
				names[i] = to
			}
		}
		return names
	}

	if err := l.changeBlocked(from, func(names []string) []string { return append(slices.Clone(names), to) }); err != nil {
		return 0, err
	}
	moved, err := l.editGems(ctx, ids, func(gem *memory.Gem) error {
		return setFields(gem, memory.GemFields{Collections: new(renamed(gem.Collections))})
	})
	// New gems may still be filed under an automatic name, so that stays blocked.
	if err != nil || memory.ContainsFold(planner.Collections(), from) {
		return moved, err
	}
	return moved, l.changeBlocked(from, renamed)
}

// changeBlocked rewrites the blocked collections of each site that blocks name.
func (l *Library) changeBlocked(name string, change func([]string) []string) error {
	return l.UpdateSettings(func(settings *memory.Settings) error {
		for site, rule := range settings.Sites {
			if memory.ContainsFold(rule.BlockedCollections, name) {
				rule.BlockedCollections = change(rule.BlockedCollections)
				settings.Sites[site] = rule
			}
		}
		return nil
	})
}
