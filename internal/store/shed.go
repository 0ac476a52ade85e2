package store

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/table"

	"backstory/internal/platform"
)

// Shed hands the pages that reads have mapped back to the system.
func (s *Store) Shed() {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.remapping.Lock()
	defer s.remapping.Unlock()
	dir, err := os.Stat(s.dir)
	if err != nil {
		return
	}
	_ = s.db.View(func(txn *badger.Txn) error {
		// An iterator keeps its tables mapped, and has all that were there both
		// before and after it was made. Compaction may drop any other.
		before := s.tableNames()
		defer txn.NewIterator(badger.IteratorOptions{}).Close()
		after := s.tableNames()
		platform.ShedFiles(func(path string) bool {
			name := filepath.Base(path)
			if filepath.Ext(name) != ".vlog" && (!slices.Contains(before, name) || !slices.Contains(after, name)) {
				return false
			}
			parent, err := os.Stat(filepath.Dir(path))
			return err == nil && os.SameFile(parent, dir)
		})
		return nil
	})
}

func (s *Store) tableNames() (names []string) {
	for _, info := range s.db.Tables() {
		names = append(names, table.IDToFilename(info.ID))
	}
	return names
}
