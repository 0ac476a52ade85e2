package library

import (
	"errors"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// saveSource commits a source, its text and its job together, then makes it
// visible. Chunks that the old body had keep their vectors.
func (l *Library) saveSource(engine engine, record store.SourceRecord, body, old memory.Body) error {
	id, keys := record.ContextID, map[memory.ChunkKey]bool{}
	for _, c := range body.Chunks {
		keys[c.Key] = true
	}
	var removed []string
	for _, c := range old.Chunks {
		if !keys[c.Key] {
			removed = append(removed, memory.ChunkID(id, c.Key))
		}
	}
	docs := chunkDocs(record.Source, body)

	l.writing.Lock()
	defer l.writing.Unlock()
	parent, previous := &search.Parent{SourceRecord: record}, l.sources.Get(id)
	var kept []vector.Keyed
	if previous != nil {
		vectors, err := l.store.Vectors(id, engine.fingerprint())
		if err != nil {
			return err
		}
		kept = slices.DeleteFunc(vectors, func(v vector.Keyed) bool { return !keys[v.Key] })
	}
	err := l.store.Update(func(tx *store.Tx) {
		tx.PutSource(record)
		tx.PutBody(id, body)
		if previous != nil {
			tx.DeleteVectors(id)
			tx.AddVectors(id, engine.fingerprint(), kept)
		}
		tx.PutJob(id, store.Job{})
		tx.PutSequence(l.sequence + 1)
	})
	if err != nil {
		return err
	}
	parent.Vectors = l.vectors.file.Add(vector.Set{}, kept)
	l.sources.Put(parent)
	l.indexChunks(docs, removed)
	l.queue.putJob(id, store.Job{})
	return nil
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
		l.repairVectors(cause)
	} else {
		l.repairChunkKeywords(cause)
	}
}
