package library

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"backstory/internal/memory"
)

// Purge rewrites the library under a new key and destroys the old one, so that
// nothing deleted is left in the store, the indexes or a snapshot. Searches go
// on meanwhile; writes wait while the store is copied.
func (l *Library) Purge() error {
	l.maintaining.Lock()
	defer l.maintaining.Unlock()
	for !l.catchingUp.CompareAndSwap(false, true) {
		time.Sleep(10 * time.Millisecond)
	}
	err := l.renew()
	l.finishCatchUp(l.syncChunkKeywords)
	if err := errors.Join(err, l.vault.Sweep(*l.generation.Load())); err != nil {
		return fmt.Errorf("purge the library: %w", err)
	}
	if err := l.snapshot(); err != nil {
		slog.Warn("take a snapshot after a purge", "cause", err)
	}
	return nil
}

// renew moves the store to a new generation, and empties the indexes into it.
func (l *Library) renew() error {
	old := l.generation.Load()
	next, err := l.vault.Begin(!l.vault.Home.SelfContained)
	if err != nil {
		return err
	}
	if old.KeyIn == memory.KeyInKeychain && next.KeyIn != memory.KeyInKeychain {
		return memory.Errorf(memory.ErrUnavailable, "the system keychain is locked, and cannot take a new key: unlock it and try again")
	}
	l.writing.Lock()
	defer l.writing.Unlock()
	dir, key := folder(next, storeDir)
	if err := l.store.MoveTo(dir, key, func() error { return l.vault.Commit(next) }); err != nil {
		return err
	}
	l.generation.Store(&next)
	return errors.Join(
		l.gemKeywords.MoveTo(folder(next, gemKeywordsDir)), l.syncGemKeywords(),
		l.chunkKeywords.MoveTo(folder(next, chunkKeywordsDir)), l.rebuildVectors(),
	)
}

// Maintain does what is due before the daemon leaves for idleness: a purge after
// a deletion, or else the day's snapshot.
func (l *Library) Maintain() error {
	protection := l.Protection()
	// Only a purge that the user asks for removes a store that would not open.
	setAside, _ := fs.Glob(os.DirFS(l.generation.Load().Dir), setAsidePrefix+"*")
	stats := l.Stats()
	switch {
	case protection.PurgeDue && len(setAside) == 0:
		return l.Purge()
	case stats.Gems+stats.Sources == 0, len(protection.Snapshots) > 0 && time.Since(protection.Snapshots[0]) < snapshotInterval:
		return nil
	}
	return l.Snapshot()
}

// Protection describes how the library is kept on disk.
func (l *Library) Protection() memory.Protection {
	generation := l.generation.Load()
	leftovers, err := l.store.HasLeftovers()
	return memory.Protection{KeyIn: generation.KeyIn, PurgeDue: leftovers || err != nil, Snapshots: snapshotTimes(*generation)}
}
