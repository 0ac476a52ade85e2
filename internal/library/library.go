// Package library owns a user's library as a whole. It is the only writer: it
// makes each change durable in the store, then brings the indexes along, and
// runs the background work.
package library

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"backstory/internal/keyword"
	"backstory/internal/platform"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vault"
)

// Library is an open library. It is safe for concurrent use.
//
// Its locks are taken in this order: maintaining, a page, choosing, engineInUse, writing.
type Library struct {
	vault      vault.Vault
	generation atomic.Pointer[vault.Generation]
	// maintaining serialises purges and snapshots.
	maintaining sync.Mutex

	store       *store.Store
	gemKeywords *keyword.Index
	gems        *search.Gems
	// repairingGems is set while gemKeywords is being rebuilt.
	repairingGems atomic.Bool

	chunkKeywords *keyword.Index
	vectors       chunkVectors
	sources       *search.Sources
	// catchingUp is set while chunkKeywords may lack chunks.
	catchingUp atomic.Bool
	pages      pageLocks

	lastPlan atomic.Pointer[askedPlan]

	// choosing serialises changes of settings and model.
	choosing sync.Mutex
	// engineInUse is read-locked from embedding a text until its vector has been
	// compared or stored, so that two models' vectors never meet.
	engineInUse sync.RWMutex
	engine      engine
	choice      choice
	// resting is set while the engine's model is closed for idleness.
	resting bool

	// writing serialises changes, and guards the two fields below.
	writing sync.Mutex
	gemIDs  map[string]string // by overlap.Key
	// sequence counts the changes to sources' text.
	sequence uint64

	queue      queue
	summaries  summaryQueue
	tidyNow    chan struct{}
	closing    context.Context
	close      context.CancelFunc
	background sync.WaitGroup
}

// Open opens or creates the library in home. A missing model is no error: see
// ModelStatus.
func Open(home platform.Home) (_ *Library, err error) {
	l := &Library{vault: vault.Vault{Home: home}, queue: newQueue(), tidyNow: make(chan struct{}, 1)}
	l.closing, l.close = context.WithCancel(context.Background())
	defer func() {
		if err != nil {
			err = errors.Join(err, l.Close())
		}
	}()
	generation, err := l.openStore()
	if err != nil {
		return nil, err
	}
	settings := defaultSettings()
	if err := l.store.Settings(&settings); err != nil {
		return nil, err
	}
	if l.sequence, err = l.store.Sequence(); err != nil {
		return nil, err
	}
	var modelErr error
	var loading sync.WaitGroup
	loading.Go(func() { l.engine, modelErr = openEngine(settings) })
	err = l.openIndexes(generation)
	if loading.Wait(); err != nil {
		return nil, err
	}
	l.choice.set(settings, modelErr)
	if err := errors.Join(l.loadGems(), l.loadVectors()); err != nil {
		return nil, store.Damaged(err)
	}
	l.syncKeywords()
	l.background.Go(l.work)
	l.background.Go(l.tidy)
	return l, nil
}

// openIndexes does what needs no model, while that is loading.
func (l *Library) openIndexes(generation vault.Generation) (err error) {
	if l.gemKeywords, err = keyword.Open(folder(generation, gemKeywordsDir)); err != nil {
		return err
	}
	if l.chunkKeywords, err = keyword.Open(folder(generation, chunkKeywordsDir)); err != nil {
		return err
	}
	l.chunkKeywords.MinAverageLength = usualChunkTerms
	l.gems = search.NewGems(l.gemKeywords, l.repairGemKeywords)
	l.sources = search.NewSources(l.chunkKeywords, l.repairSources)
	if err := l.loadSources(); err != nil {
		return store.Damaged(err)
	}
	return nil
}

// openStore also finishes the cleaning up of a purge that was cut short.
func (l *Library) openStore() (vault.Generation, error) {
	generation, err := l.vault.Open()
	if err != nil {
		return generation, err
	}
	l.generation.Store(&generation)
	dir, key := folder(generation, storeDir)
	_, absent := os.Stat(dir)
	if absent != nil && len(snapshotTimes(generation)) > 0 {
		return generation, fmt.Errorf("the store is missing; `backstory restore` goes back to a snapshot (%w)", absent)
	}
	if l.store, err = store.Open(dir, key); err == nil && absent == nil {
		if err := l.vault.Sweep(generation); err != nil {
			slog.Error("remove an old generation", "cause", err)
		}
	}
	return generation, err
}

// syncKeywords brings the indexes up to the store after a crash or their loss.
// It waits briefly; a long rebuild goes on while searches use the vectors.
func (l *Library) syncKeywords() {
	if err := l.syncGemKeywords(); err != nil {
		l.repairGemKeywords(err)
	}
	if seen, err := l.chunkKeywords.Sequence(); err != nil || seen != l.sequence {
		select {
		case <-l.catchUp(l.syncChunkKeywords):
		case <-time.After(2 * time.Second):
		}
	}
}

// Close stops the background work, which resumes at the next Open.
func (l *Library) Close() error {
	l.close()
	l.background.Wait()
	l.closeVectors()
	errs := []error{l.engine.close()}
	for _, index := range []*keyword.Index{l.gemKeywords, l.chunkKeywords} {
		if index != nil {
			errs = append(errs, index.Close())
		}
	}
	if l.store != nil {
		l.store.Reclaim()
		errs = append(errs, l.store.Close())
	}
	return errors.Join(errs...)
}

// Shed hands the mapped pages of the library's files back to the system.
func (l *Library) Shed() {
	l.store.Shed()
	l.gemKeywords.Shed()
	l.chunkKeywords.Shed()
}

// write commits a change that no index follows.
func (l *Library) write(change func(*store.Tx)) error {
	l.writing.Lock()
	defer l.writing.Unlock()
	return l.store.Update(change)
}
