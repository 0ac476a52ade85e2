package library

import (
	"errors"
	"log/slog"
	"maps"
	"slices"

	"backstory/internal/keyword"
	"backstory/internal/memory"
)

// catchUpBatch is about how many chunks are indexed between two writes by others.
const catchUpBatch = 500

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
		id, _ := memory.SplitChunkID(chunkID)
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
