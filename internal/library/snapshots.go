package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/store"
	"backstory/internal/vault"
)

// A snapshot is a whole store under the generation's key, in a folder named for its time.
const (
	snapshotInterval = 24 * time.Hour
	keptSnapshots    = 3
	snapshotName     = "20060102T150405.000Z"
)

func snapshotDir(g vault.Generation, taken time.Time) string {
	return filepath.Join(g.Dir, snapshotsDir, taken.Format(snapshotName))
}

// snapshotTimes lists the finished snapshots, newest first.
func snapshotTimes(g vault.Generation) []time.Time {
	entries, _ := os.ReadDir(filepath.Join(g.Dir, snapshotsDir))
	times := []time.Time{}
	for _, entry := range slices.Backward(entries) {
		if taken, err := time.Parse(snapshotName, entry.Name()); err == nil {
			times = append(times, taken)
		}
	}
	return times
}

// Snapshot copies the store, and drops the oldest copies beyond three.
func (l *Library) Snapshot() error {
	l.maintaining.Lock()
	defer l.maintaining.Unlock()
	return l.snapshot()
}

func (l *Library) snapshot() error {
	generation := *l.generation.Load()
	draft := filepath.Join(generation.Dir, "snapshot-draft")
	err := errors.Join(os.RemoveAll(draft), os.MkdirAll(filepath.Join(generation.Dir, snapshotsDir), 0o700))
	if err == nil {
		l.writing.Lock()
		err = l.store.CopyTo(draft, generation.Key(storeDir))
		l.writing.Unlock()
	}
	if err == nil {
		err = platform.Rename(draft, snapshotDir(generation, memory.Now()))
	}
	for i, taken := range snapshotTimes(generation) {
		if err == nil && i >= keptSnapshots {
			err = os.RemoveAll(snapshotDir(generation, taken))
		}
	}
	return err
}

// Restore puts a snapshot in the store's place: the newest for a back of 0, the
// one before for 1. The store that it replaces is set aside, not deleted. The
// caller holds the library's lock, and has it closed.
func Restore(home platform.Home, back int) (taken time.Time, setAside string, err error) {
	generation, err := vault.Vault{Home: home}.Open()
	if err != nil {
		return taken, "", err
	}
	times := snapshotTimes(generation)
	if back < 0 || back >= len(times) {
		return taken, "", memory.Errorf(memory.ErrNotFound, "there is no such snapshot: the library has %d", len(times))
	}
	dir, key := folder(generation, storeDir)
	draft := dir + "-draft"
	snapshot, err := store.Open(snapshotDir(generation, times[back]), key)
	if err != nil {
		return taken, "", fmt.Errorf("that snapshot cannot be read, so try an older one: %w", err)
	}
	if err := errors.Join(os.RemoveAll(draft), snapshot.CopyTo(draft, key), snapshot.Close()); err != nil {
		return taken, "", err
	}
	// The indexes go first: their sequence numbers mean nothing to the older store.
	if err := errors.Join(os.RemoveAll(filepath.Join(generation.Dir, gemKeywordsDir)), os.RemoveAll(filepath.Join(generation.Dir, chunkKeywordsDir))); err != nil {
		return taken, "", err
	}
	setAside = filepath.Join(generation.Dir, setAsidePrefix+memory.Now().Format(snapshotName))
	if err := os.Rename(dir, setAside); errors.Is(err, fs.ErrNotExist) {
		setAside = ""
	} else if err != nil {
		return taken, "", err
	}
	return times[back], setAside, platform.Rename(draft, dir)
}
