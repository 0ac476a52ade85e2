// Package store owns the truth on disk. It is the only importer of Badger.
// Everything that a search reads can be rebuilt from it.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"sync"

	"github.com/dgraph-io/badger/v4"

	"backstory/internal/memory"
)

// Store is an open store. It is safe for concurrent use, with one Update at a time.
type Store struct {
	mu  sync.RWMutex // guards the swap of db and dir in MoveTo
	db  *badger.DB
	dir string
	// remapping is held, after mu, by whatever may move or drop the mapping of a
	// value log or of a table in use.
	remapping        sync.Mutex
	compactionFailed bool
}

// Open opens or creates the store in dir, encrypted with a key of 32 bytes. It
// never discards one that fails to open.
func Open(dir string, key []byte) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the store's folder: %w", err)
	}
	if err := cmp.Or(needRoom(dir, minOpenBytes, "open the library"), removeEmptyLogs(dir)); err != nil {
		return nil, err
	}
	db, err := badger.Open(badgerOptions(dir, key))
	if err != nil {
		return nil, unreadable(dir, err)
	}
	s := &Store{db: db, dir: dir}
	if err := s.verifyTables(); err != nil {
		return nil, errors.Join(unreadable(dir, err), db.Close())
	}
	s.shed()
	if err := s.checkFormat(dir); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return s, nil
}

func unreadable(dir string, cause error) error {
	return memory.Errorf(memory.ErrDamaged, "the store in %s does not open and was left as it is; `backstory restore` goes back to a snapshot (%s)",
		dir, firstLine(cause))
}

func (s *Store) checkFormat(dir string) error {
	var format int
	found, err := s.getJSON(formatKey, &format)
	switch {
	case err != nil:
		return err
	case !found:
		return s.Update(func(tx *Tx) { tx.set(formatKey, []byte(strconv.Itoa(Format))) })
	case format > Format:
		return fmt.Errorf("the store in %s has format %d, and this Backstory reads up to format %d: update Backstory", dir, format, Format)
	}
	return nil
}

// Close flushes and closes the store.
func (s *Store) Close() error {
	room(s.dir) // the flush may need the reserve
	return s.db.Close()
}
