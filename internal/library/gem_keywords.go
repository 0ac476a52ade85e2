package library

import (
	"errors"
	"maps"
	"slices"

	"backstory/internal/keyword"
)

// indexGems cannot fail a write that is already durable: it repairs the index instead.
func (l *Library) indexGems(add []keyword.Doc, remove []string) {
	if len(add)+len(remove) == 0 {
		return
	}
	if err := l.gemKeywords.Apply(add, remove, 0); err != nil {
		l.repairGemKeywords(err)
	}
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

func (l *Library) repairGemKeywords(cause error) {
	l.repair("the gems' keyword index", &l.repairingGems, cause, func() error { return errors.Join(l.gemKeywords.Reset(), l.syncGemKeywords()) })
}
