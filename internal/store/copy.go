package store

import (
	"errors"
	"fmt"
	"os"

	"github.com/dgraph-io/badger/v4"
)

// copyBatchBytes is how much is copied between two looks at the free space.
const copyBatchBytes = 1 << 20

// CopyTo writes the store's live records, and nothing that was deleted or
// replaced, into a new store. It refuses a damaged store. No Update may run meanwhile.
func (s *Store) CopyTo(dir string, key []byte) error {
	copied, err := s.copyTo(dir, key)
	if err != nil {
		return err
	}
	return copied.Close()
}

// MoveTo is CopyTo, after which commit makes the copy the real store and this
// Store reads and writes it. If either fails, nothing has changed.
func (s *Store) MoveTo(dir string, key []byte, commit func() error) error {
	copied, err := s.copyTo(dir, key)
	if err != nil {
		return err
	}
	if err := commit(); err != nil {
		return errors.Join(err, copied.Close())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.db, copied.db, s.dir = copied.db, s.db, dir
	_ = copied.Close() // its files are destroyed next
	return nil
}

func (s *Store) copyTo(dir string, key []byte) (*Store, error) {
	s.mu.RLock()
	err := s.verifyTables()
	if s.mu.RUnlock(); err != nil {
		return nil, Damaged(err)
	}
	copied, err := Open(dir, key)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	var batch []*badger.Entry
	bytes := 0
	flush := func() error {
		entries := batch
		batch, bytes = nil, 0
		return copied.Update(func(tx *Tx) {
			for _, entry := range entries {
				tx.set(string(entry.Key), entry.Value)
			}
		})
	}
	var stopped error // with its kind, which scan would drop
	err = s.scan("", func(key string, value []byte) error {
		switch {
		case key == leftoversKey, lost(key, value) && derived(key):
			return nil
		case lost(key, value):
			stopped = errLost(key)
			return stopped
		}
		batch = append(batch, badger.NewEntry([]byte(key), append([]byte{}, value...)))
		if bytes += min(len(value), valueThreshold) + len(value)/16 + len(key) + 100; bytes >= copyBatchBytes {
			stopped = flush()
		}
		return stopped
	})
	if err == nil {
		stopped = flush()
	}
	if stopped != nil {
		err = stopped
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("copy the store: %w", err), copied.Close(), os.RemoveAll(dir))
	}
	return copied, nil
}
