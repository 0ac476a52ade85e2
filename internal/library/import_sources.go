package library

import (
	"cmp"
	"slices"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
)

// A batch of sources fits one transaction, and holds other writers up only briefly.
const (
	sourcesPerCommit = 100
	textPerCommit    = 512 << 10
)

// newSource is a source that waits for its batch's commit.
type newSource struct {
	record store.SourceRecord
	body   memory.Body
}

func (r *importRun) isWaiting(id string) bool {
	return slices.ContainsFunc(r.newSources, func(s newSource) bool { return s.record.ContextID == id })
}

// addSource chunks a source that the library lacks, and puts it in the batch.
func (r *importRun) addSource(next revision) error {
	engine, release := r.useEngine()
	record, body := next.layOut(engine)
	release()
	r.newSources = append(r.newSources, newSource{record, body})
	if r.newBytes += len(body.Text); len(r.newSources) < sourcesPerCommit && r.newBytes < textPerCommit {
		return nil
	}
	return r.flush()
}

// insertSources is saveSource for a batch of distinct new sources, in one commit.
// One that was saved meanwhile is left as it is, unless it is only a bookmark.
func (l *Library) insertSources(sources []newSource, counts *memory.ImportCounts) error {
	// Pages are locked in order, so that two imports cannot wait for each other.
	slices.SortFunc(sources, func(a, b newSource) int { return cmp.Compare(a.record.ContextID, b.record.ContextID) })
	var fresh []newSource
	var docs []keyword.Doc
	for _, s := range sources {
		defer l.pages.lock(s.record.ContextID)()
		switch saved := l.sources.Get(s.record.ContextID); {
		case saved == nil:
			fresh, docs = append(fresh, s), append(docs, chunkDocs(s.record.Source, s.body)...)
		case saved.Kind == memory.KindBookmark && s.record.Kind != memory.KindBookmark:
			if err := l.replaceSource(s); err != nil {
				return err
			}
			counts.Imported++
		default:
			counts.SkipPresent(saved.Title)
		}
	}
	if len(fresh) == 0 {
		return nil
	}

	l.queue.yield()
	l.writing.Lock()
	defer l.writing.Unlock()
	err := l.store.Update(func(tx *store.Tx) {
		for _, s := range fresh {
			tx.PutSource(s.record)
			tx.PutBody(s.record.ContextID, s.body)
			tx.PutJob(s.record.ContextID, store.Job{})
		}
		tx.PutSequence(l.sequence + 1)
	})
	if err != nil {
		return err
	}
	for _, s := range fresh {
		l.sources.Put(&search.Parent{SourceRecord: s.record})
		l.queue.putJob(s.record.ContextID, store.Job{})
	}
	l.indexChunks(docs, nil)
	counts.Imported += len(fresh)
	return nil
}

// replaceSource runs with the page locked.
func (l *Library) replaceSource(s newSource) error {
	old, err := l.store.Body(s.record.ContextID)
	if err != nil {
		return err
	}
	engine, release := l.useEngine()
	defer release()
	return l.saveSource(engine, s.record, s.body, old)
}
