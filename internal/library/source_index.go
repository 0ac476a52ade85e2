package library

import (
	"errors"
	"slices"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// sourceChange is a source to save, with the body that it replaces if there is one.
type sourceChange struct {
	record    store.SourceRecord
	body, old memory.Body
}

// saveSources commits sources with their text and jobs, then makes them visible.
// Chunks that an old body had keep their vectors. The pages are locked.
func (l *Library) saveSources(changes ...sourceChange) error {
	var docs []keyword.Doc
	var removed []string
	for _, change := range changes {
		docs = append(docs, chunkDocs(change.record.Source, change.body)...)
		keys := keysOf(change.body)
		for _, c := range change.old.Chunks {
			if !keys[c.Key] {
				removed = append(removed, memory.ChunkID(change.record.ContextID, c.Key))
			}
		}
	}

	l.writing.Lock()
	defer l.writing.Unlock()
	kept, err := l.keptVectors(changes)
	if err != nil {
		return err
	}
	err = l.store.Update(func(tx *store.Tx) {
		for _, change := range changes {
			id := change.record.ContextID
			tx.PutSource(change.record)
			tx.PutBody(id, change.body)
			if vectors, replaces := kept[id]; replaces {
				tx.DeleteVectors(id)
				tx.AddVectors(id, l.vectors.model, vectors)
			}
			tx.PutJob(id, store.Job{})
		}
		tx.PutSequence(l.sequence + 1)
	})
	if err != nil {
		return err
	}
	for _, change := range changes {
		id := change.record.ContextID
		l.sources.Put(&search.Parent{SourceRecord: change.record, Vectors: l.vectors.file.Add(vector.Set{}, kept[id])})
		l.queue.putJob(id, store.Job{})
	}
	l.indexChunks(docs, removed)
	return nil
}

// keptVectors has an entry for each source that is saved already.
func (l *Library) keptVectors(changes []sourceChange) (map[string][]vector.Keyed, error) {
	kept := map[string][]vector.Keyed{}
	for _, change := range changes {
		if id := change.record.ContextID; l.sources.Get(id) != nil {
			vectors, err := l.store.Vectors(id, l.vectors.model)
			if err != nil {
				return nil, err
			}
			keys := keysOf(change.body)
			kept[id] = slices.DeleteFunc(vectors, func(v vector.Keyed) bool { return !keys[v.Key] })
		}
	}
	return kept, nil
}

func keysOf(body memory.Body) map[memory.ChunkKey]bool {
	keys := make(map[memory.ChunkKey]bool, len(body.Chunks))
	for _, c := range body.Chunks {
		keys[c.Key] = true
	}
	return keys
}

// DeleteSource removes a source with its text, chunks and vectors, and the
// cache's copy of its page. An import does not bring it back unasked.
func (l *Library) DeleteSource(id string) error {
	if parent := l.sources.Get(id); parent != nil && !parent.Cached {
		if err := l.uncache(parent.URL); err != nil {
			return err
		}
	}
	defer l.pages.lock(id)()
	return l.removeSource(id, true)
}

// expireSource removes a source, unless a visit has just made expired false.
func (l *Library) expireSource(id string, expired func(*search.Parent) bool) error {
	defer l.pages.lock(id)()
	if parent := l.sources.Get(id); parent == nil || !expired(parent) {
		return nil
	}
	return l.removeSource(id, false)
}

// removeSource runs with the page locked.
func (l *Library) removeSource(id string, byUser bool) error {
	body, err := l.store.Body(id)
	if err != nil && l.sources.Get(id) == nil {
		return err
	}
	var removed []string
	for _, c := range body.Chunks {
		removed = append(removed, memory.ChunkID(id, c.Key))
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	err = l.store.Update(func(tx *store.Tx) {
		if tx.DeleteSource(id); byUser {
			tx.PutForgotten(id)
		}
		tx.PutSequence(l.sequence + 1)
	})
	if err != nil {
		return err
	}
	l.sources.Delete(id)
	l.indexChunks(nil, removed)
	l.queue.deleteJob(id)
	return nil
}

// loadSources reads every parent into memory, as yet without vectors.
func (l *Library) loadSources() error {
	records, err := l.store.Sources()
	if err != nil {
		return err
	}
	slices.SortFunc(records, func(a, b *store.SourceRecord) int { return b.SavedAt.Compare(a.SavedAt) })
	for _, record := range records {
		l.sources.Put(&search.Parent{SourceRecord: *record})
	}
	return nil
}

// repairSources rebuilds whichever of the two indexes has failed a search.
func (l *Library) repairSources(cause error) {
	if errors.Is(cause, vector.ErrDamaged) {
		l.repair("the sources' vector index", &l.vectors.repairing, cause, l.rebuildVectors)
	} else {
		l.repairChunkKeywords(cause)
	}
}
