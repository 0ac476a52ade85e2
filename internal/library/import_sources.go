package library

import (
	"cmp"
	"slices"

	"backstory/internal/memory"
)

// A batch of sources fits one transaction, and holds other writers up only briefly.
const (
	sourcesPerCommit = 100
	textPerCommit    = 512 << 10
)

func (r *importRun) isWaiting(id string) bool {
	return slices.ContainsFunc(r.newSources, func(s sourceChange) bool { return s.record.ContextID == id })
}

// addSource chunks a source that the library lacks, and puts it in the batch.
func (r *importRun) addSource(next revision) error {
	engine, release := r.useEngine()
	record, body := next.layOut(engine)
	release()
	r.newSources = append(r.newSources, sourceChange{record: record, body: body})
	if r.newBytes += len(body.Text); len(r.newSources) < sourcesPerCommit && r.newBytes < textPerCommit {
		return nil
	}
	return r.flush()
}

// insertSources saves a batch of distinct new sources in one commit. One that was
// saved meanwhile is left as it is, unless it is only a bookmark.
func (l *Library) insertSources(sources []sourceChange, counts *memory.ImportCounts) (err error) {
	// Pages are locked in order, so that two imports cannot wait for each other.
	slices.SortFunc(sources, func(a, b sourceChange) int { return cmp.Compare(a.record.ContextID, b.record.ContextID) })
	var fresh []sourceChange
	for _, s := range sources {
		defer l.pages.lock(s.record.ContextID)()
		switch saved := l.sources.Get(s.record.ContextID); {
		case saved == nil:
		case saved.Kind == memory.KindBookmark && s.record.Kind != memory.KindBookmark:
			if s.old, err = l.store.Body(s.record.ContextID); err != nil {
				return err
			}
		default:
			counts.SkipPresent(saved.Title)
			continue
		}
		fresh = append(fresh, s)
	}
	if len(fresh) == 0 {
		return nil
	}
	l.queue.yield()
	if err := l.saveSources(fresh...); err != nil {
		return err
	}
	counts.Imported += len(fresh)
	return nil
}
