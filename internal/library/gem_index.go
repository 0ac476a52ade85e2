package library

import (
	"cmp"
	"maps"
	"slices"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/overlap"
	"backstory/internal/search"
	"backstory/internal/store"
)

// gemChange is a gem to save. Without a description it keeps its profile.
type gemChange struct {
	gem         memory.Gem
	description *description
}

// label fills in the labels that the user left to us.
func (c *gemChange) label() {
	if c.description == nil {
		return
	}
	if c.gem.AutoCollections {
		c.gem.Collections = c.description.labels.Collections
	}
	if c.gem.AutoType {
		c.gem.SemanticType = c.description.labels.SemanticType
	}
}

// saveGems makes the changes durable, and then visible. The caller holds
// writing, and the engine if there is a description.
func (l *Library) saveGems(changes ...gemChange) error {
	err := l.store.Update(func(tx *store.Tx) {
		for _, change := range changes {
			if old := l.gems.Get(change.gem.ID); old != nil && old.Value != change.gem.Value {
				tx.MarkLeftovers()
			}
			tx.PutGem(change.gem)
			if change.description != nil {
				tx.PutProfile(change.gem.ID, change.description.profile)
			}
		}
	})
	if err != nil {
		return err
	}
	var add []keyword.Doc
	var remove []string
	for _, change := range changes {
		entry, old := &search.Entry{Gem: change.gem}, l.gems.Get(change.gem.ID)
		if old != nil {
			entry.Vector, entry.Facets = old.Vector, old.Facets
			l.forgetKey(old.Gem)
		}
		if change.description != nil {
			entry.Vector, entry.Facets = change.description.profile.Vector, change.description.profile.Facets
			l.queue.setGem(entry.ID, entry.Vector.IsZero())
		}
		if doc := entry.Doc(); old == nil {
			add = append(add, doc)
		} else if oldID := old.Doc().ID; oldID != doc.ID {
			add, remove = append(add, doc), append(remove, oldID)
		}
		l.gemIDs[overlap.Key(entry.Value)] = entry.ID
		l.gems.Put(entry)
	}
	l.indexGems(add, remove)
	return nil
}

// removeGems is saveGems for a deletion.
func (l *Library) removeGems(entries ...*search.Entry) error {
	err := l.store.Update(func(tx *store.Tx) {
		for _, entry := range entries {
			tx.DeleteGem(entry.ID)
			tx.PutForgotten(gemDigest(entry.Value))
		}
	})
	if err != nil {
		return err
	}
	var remove []string
	for _, entry := range entries {
		l.gems.Delete(entry.ID)
		l.forgetKey(entry.Gem)
		l.queue.setGem(entry.ID, false)
		remove = append(remove, entry.Doc().ID)
	}
	l.indexGems(nil, remove)
	return nil
}

func (l *Library) forgetKey(gem memory.Gem) {
	if key := overlap.Key(gem.Value); l.gemIDs[key] == gem.ID {
		delete(l.gemIDs, key)
	}
}

// loadGems reads every gem into memory, with its vector if that is the present
// engine's, and queues the ones that the engine has not described.
func (l *Library) loadGems() error {
	gems, err := l.store.Gems()
	if err != nil {
		return err
	}
	profiles, err := l.store.Profiles()
	if err != nil {
		return err
	}
	model, planner := l.engine.fingerprint(), l.engine.planner.Version()
	l.gemIDs = make(map[string]string, len(gems))
	for _, gem := range slices.SortedFunc(maps.Values(gems), oldestFirst) {
		profile := profiles[gem.ID]
		entry := &search.Entry{Gem: gem, Facets: profile.Facets}
		if profile.Model == model {
			entry.Vector = profile.Vector
		}
		l.gems.Put(entry)
		l.gemIDs[overlap.Key(gem.Value)] = gem.ID
		l.queue.setGem(gem.ID, entry.Vector.IsZero() || profile.Planner != planner)
	}
	return nil
}

func oldestFirst(a, b memory.Gem) int {
	return cmp.Or(a.CreatedAt.Compare(b.CreatedAt), cmp.Compare(a.ID, b.ID))
}
