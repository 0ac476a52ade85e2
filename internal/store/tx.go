package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"

	"backstory/internal/memory"
)

// Tx collects the changes of one Update.
type Tx struct {
	txn   *badger.Txn
	err   error
	bytes int64
	// forgets marks a deletion, which a nearly full disk must still allow.
	forgets   bool
	restamped bool
}

// Update makes all of a function's changes or none, and returns once they are
// durable. On a nearly full disk it fails with memory.ErrDiskFull.
func (s *Store) Update(change func(*Tx)) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	s.remapping.Lock()
	defer s.remapping.Unlock()
	s.compactIfDue()
	err := s.db.Update(func(txn *badger.Txn) error {
		tx := &Tx{txn: txn}
		if change(tx); tx.forgets {
			return cmp.Or(tx.err, needRoom(s.dir, minDeleteBytes, "even record a deletion"))
		}
		// The indexes take about as much again.
		return cmp.Or(tx.err, needRoom(s.dir, MinFreeBytes+3*tx.bytes, "save more; searching and deleting still work"))
	})
	if err != nil && !errors.Is(err, memory.ErrDiskFull) {
		return fmt.Errorf("write to the store: %s", firstLine(err))
	}
	return err
}

func (tx *Tx) set(key string, value []byte) {
	if tx.bytes += int64(len(value)); tx.err == nil {
		tx.err = tx.txn.Set([]byte(key), value)
	}
}

func (tx *Tx) setJSON(key string, value any) {
	encoded, err := json.Marshal(value)
	tx.err = errors.Join(tx.err, err)
	tx.set(key, encoded)
}

func (tx *Tx) delete(key string) {
	if tx.err == nil {
		tx.err = tx.txn.Delete([]byte(key))
	}
}

func (tx *Tx) deleteUnder(prefix string) {
	items := tx.txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
	defer items.Close()
	for items.Rewind(); items.Valid(); items.Next() {
		tx.delete(string(items.Item().Key()))
	}
}
