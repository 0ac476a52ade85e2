package store

import (
	"log/slog"
	"os"
	"path/filepath"

	"github.com/dgraph-io/badger/v4/table"

	"backstory/internal/platform"
)

const (
	// maxNewTables is how many flushed tables a read may have to look through.
	maxNewTables = 8
	// shedBytes is how much a scan reads before it sheds.
	shedBytes = 16 << 20
)

// compactIfDue merges the tables, if there is room. The caller holds remapping.
func (s *Store) compactIfDue() {
	levels := s.db.Levels()
	if levels[0].NumTables < maxNewTables || s.compactionFailed {
		return
	}
	var bytes int64
	for _, level := range levels {
		bytes += level.Size
	}
	if room(s.dir) < MinFreeBytes+bytes {
		return
	}
	// A compaction would take a damaged block for the end of its table.
	err := s.verifyTables()
	if err == nil {
		err = s.db.Flatten(1)
	}
	if s.compactionFailed = err != nil; err != nil {
		slog.Error("compact the store", "cause", firstLine(err))
	}
}

// Reclaim gives back the disk space of large values that were replaced or
// deleted, if there is room to move the others.
func (s *Store) Reclaim() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.remapping.Lock()
	defer s.remapping.Unlock()
	for err := error(nil); err == nil && room(s.dir) > 4*MinFreeBytes; {
		err = s.db.RunValueLogGC(0.5)
	}
}

// Shed hands the pages that reads have mapped back to the system.
func (s *Store) Shed() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.remapping.Lock()
	defer s.remapping.Unlock()
	s.shed()
}

// shed needs both locks, or to be the store's only user.
func (s *Store) shed() {
	dir, err := os.Stat(s.dir)
	if err != nil {
		return
	}
	// A table that was compacted away is unmapped when its last reader ends.
	inUse := map[string]bool{}
	for _, info := range s.db.Tables() {
		inUse[table.IDToFilename(info.ID)] = true
	}
	platform.ShedFiles(func(path string) bool {
		if filepath.Ext(path) != ".vlog" && !inUse[filepath.Base(path)] {
			return false
		}
		parent, err := os.Stat(filepath.Dir(path))
		return err == nil && os.SameFile(parent, dir)
	})
}
