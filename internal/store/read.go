package store

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"
)

func (s *Store) view(read func(*badger.Txn) error) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.db.View(read)
}

func (s *Store) has(key string) (bool, error) {
	return s.get(key, func([]byte) error { return nil })
}

// get passes a key's value, which is valid only during the call, to decode.
func (s *Store) get(key string, decode func([]byte) error) (found bool, err error) {
	err = s.view(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte(key))
		if errors.Is(err, badger.ErrKeyNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		found = true
		return item.Value(decode)
	})
	if err != nil {
		return false, fmt.Errorf("read %s from the store: %s", key, firstLine(err))
	}
	return found, nil
}

func (s *Store) getJSON(key string, into any) (found bool, err error) {
	return s.get(key, func(value []byte) error { return json.Unmarshal(value, into) })
}

// scan visits each value under a prefix. It is valid only during the call.
func (s *Store) scan(prefix string, visit func(id string, value []byte) error) error {
	return s.view(func(txn *badger.Txn) error {
		items := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
		defer items.Close()
		var mapped int64
		for items.Rewind(); items.Valid(); items.Next() {
			if mapped += items.Item().EstimatedSize(); mapped > shedBytes && s.remapping.TryLock() {
				mapped = 0
				s.shed()
				s.remapping.Unlock()
			}
			key := string(items.Item().Key())
			if err := items.Item().Value(func(value []byte) error { return visit(key[len(prefix):], value) }); err != nil {
				return fmt.Errorf("read %s from the store: %s", key, firstLine(err))
			}
		}
		return nil
	})
}

// scanJSON decodes every record under a prefix, by id.
func scanJSON[T any](s *Store, prefix string) (map[string]T, error) {
	records := map[string]T{}
	return records, s.scan(prefix, func(id string, value []byte) error {
		var record T
		err := json.Unmarshal(value, &record)
		records[id] = record
		return err
	})
}
