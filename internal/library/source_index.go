package library

import (
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// catchUpBatch is about how many chunks are indexed between two writes by others.
const catchUpBatch = 500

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
	if previous != nil {
		parent.Vectors = slices.DeleteFunc(slices.Clone(previous.Vectors), func(v vector.Keyed) bool { return !keys[v.Key] })
	}
	err := l.store.Update(func(tx *store.Tx) {
		tx.PutSource(record)
		tx.PutBody(id, body)
		if previous != nil {
			tx.DeleteVectors(id)
			tx.AddVectors(id, engine.fingerprint(), parent.Vectors)
		}
		tx.PutJob(id, store.Job{})
		tx.PutSequence(l.sequence + 1)
	})
	if err != nil {
		return err
	}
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

// indexChunks follows a durable change to the next sequence number. An index
// that is still catching up must not claim it.
func (l *Library) indexChunks(add []keyword.Doc, remove []string) {
	l.sequence++
	claimed := l.sequence
	if l.catchingUp.Load() {
		claimed = 0
	}
	if err := l.chunkKeywords.Apply(add, remove, claimed); err != nil {
		l.repairChunkKeywords(err)
	}
}

// loadSources reads every parent into memory with the present engine's vectors,
// and queues those that lack some.
func (l *Library) loadSources() error {
	records, err := l.store.Sources()
	if err != nil {
		return err
	}
	vectors, err := l.store.Vectors(l.engine.fingerprint())
	if err != nil {
		return err
	}
	jobs, err := l.store.Jobs()
	if err != nil {
		return err
	}
	newestFirst := func(a, b store.SourceRecord) int { return b.SavedAt.Compare(a.SavedAt) }
	for _, record := range slices.SortedFunc(maps.Values(records), newestFirst) {
		id := record.ContextID
		l.sources.Put(&search.Parent{SourceRecord: record, Vectors: vectors[id]})
		if job, queued := jobs[id]; queued || len(vectors[id]) < record.Chunks {
			l.queue.putJob(id, job)
		} else {
			l.queue.deleteJob(id)
		}
	}
	return nil
}

// repairChunkKeywords rebuilds a damaged index in the background.
func (l *Library) repairChunkKeywords(cause error) {
	l.catchUp(func() error { return cause })
}

// catchUp runs sync in the background, and rebuilds the index if that fails.
// The channel closes when it is done.
func (l *Library) catchUp(sync func() error) <-chan struct{} {
	done := make(chan struct{})
	if !l.catchingUp.CompareAndSwap(false, true) {
		close(done)
		return done
	}
	l.background.Go(func() {
		defer close(done)
		l.finishCatchUp(sync)
	})
	return done
}

// finishCatchUp is for the caller that set catchingUp.
func (l *Library) finishCatchUp(sync func() error) {
	err := sync()
	if errors.Is(err, keyword.ErrDamaged) {
		slog.Warn("rebuilding the sources' keyword index", "cause", err)
		l.writing.Lock()
		err = l.chunkKeywords.Reset()
		l.writing.Unlock()
		if err == nil {
			err = l.syncChunkKeywords()
		}
	}
	if err != nil && l.closing.Err() == nil {
		slog.Error("rebuild the sources' keyword index", "cause", err)
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	if err == nil {
		_ = l.chunkKeywords.Apply(nil, nil, l.sequence) // or the next start checks again
	}
	l.catchingUp.Store(false)
}

// syncChunkKeywords adds to the index what it lacks, and removes what is gone.
// Other writes go on meanwhile, and keep their own sources in step.
func (l *Library) syncChunkKeywords() error {
	indexed, err := l.chunkKeywords.IDs()
	if err != nil {
		return err
	}
	bySource := map[string][]string{}
	for parent := range l.sources.All() {
		bySource[parent.ContextID] = nil
	}
	for chunkID := range indexed {
		id, _, _ := strings.Cut(chunkID, ":")
		bySource[id] = append(bySource[id], chunkID)
	}
	for len(bySource) > 0 && err == nil {
		err = errors.Join(l.closing.Err(), l.syncSomeChunks(bySource))
	}
	return err
}

// syncSomeChunks takes sources out of bySource, which lists the ids indexed for each.
func (l *Library) syncSomeChunks(bySource map[string][]string) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	var add []keyword.Doc
	stale := map[string]bool{}
	for id, indexed := range bySource {
		delete(bySource, id)
		for _, chunkID := range indexed {
			stale[chunkID] = true
		}
		if parent := l.sources.Get(id); parent != nil {
			body, err := l.store.Body(id)
			if err != nil {
				slog.Error("index a source", "id", id, "cause", err)
			}
			for _, doc := range chunkDocs(parent.Source, body) {
				add = append(add, doc)
				delete(stale, doc.ID)
			}
		}
		if len(add) >= catchUpBatch {
			break
		}
	}
	return l.chunkKeywords.Apply(add, slices.Collect(maps.Keys(stale)), 0)
}
