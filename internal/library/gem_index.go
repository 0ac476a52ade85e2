package library

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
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

// indexGems cannot fail a write that is already durable: it repairs the index instead.
func (l *Library) indexGems(add []keyword.Doc, remove []string) {
	if len(add)+len(remove) == 0 {
		return
	}
	if err := l.gemKeywords.Apply(add, remove, 0); err != nil {
		l.repairGemKeywords(err)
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

// describeGems is the queue's job for gems. A gem that was edited or deleted
// while it was being embedded is left alone.
func (l *Library) describeGems(engine engine, ids []string) error {
	var values []string
	for _, id := range ids {
		if entry := l.gems.Get(id); entry != nil {
			values = append(values, entry.Value)
		}
	}
	embeddings, err := engine.model.EmbedYielding(l.closing, values, l.queue.yield)
	if err != nil {
		return fmt.Errorf("embed gems: %w", err)
	}
	described := map[string]description{}
	for i, value := range values {
		described[value] = engine.describeEmbedded(value, embeddings[i])
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	var changes []gemChange
	for _, id := range ids {
		if entry := l.gems.Get(id); entry != nil {
			if d, unchanged := described[entry.Value]; unchanged {
				change := gemChange{entry.Gem, &d}
				change.label()
				changes = append(changes, change)
			}
		}
	}
	return l.saveGems(changes...)
}

// syncGemKeywords adds to the index what it lacks, and removes what is gone.
func (l *Library) syncGemKeywords() error {
	stale, err := l.gemKeywords.IDs()
	if err != nil {
		return err
	}
	var missing []keyword.Doc
	for entry := range l.gems.All() {
		if doc := entry.Doc(); stale[doc.ID] {
			delete(stale, doc.ID)
		} else {
			missing = append(missing, doc)
		}
	}
	if len(missing)+len(stale) == 0 {
		return nil
	}
	return l.gemKeywords.Apply(missing, slices.Collect(maps.Keys(stale)), 0)
}

// repairGemKeywords rebuilds a damaged index in the background.
func (l *Library) repairGemKeywords(cause error) {
	if !l.repairingGems.CompareAndSwap(false, true) {
		return
	}
	slog.Warn("rebuilding the gems' keyword index", "cause", cause)
	l.background.Go(func() {
		l.writing.Lock()
		defer l.writing.Unlock()
		defer l.repairingGems.Store(false)
		if err := errors.Join(l.gemKeywords.Reset(), l.syncGemKeywords()); err != nil {
			slog.Error("rebuild the gems' keyword index", "cause", err)
		}
	})
}
