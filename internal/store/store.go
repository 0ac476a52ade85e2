// Package store owns the truth on disk. It is the only importer of Badger.
// Everything that a search reads can be rebuilt from it.
package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"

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

// valueThreshold sends larger values to the value log, where a transaction's
// size does not count them.
const valueThreshold = 4 << 10

func badgerOptions(dir string, key []byte) badger.Options {
	return badger.DefaultOptions(dir).
		WithEncryptionKey(key).
		WithSyncWrites(true).
		WithVerifyValueChecksum(true).
		WithChecksumVerificationMode(options.OnBlockRead).
		// Never lower this: a later release could not replay an earlier one's crash.
		WithMemTableSize(8 << 20).
		WithNumMemtables(2).
		// Badger's compactors would wake 40 times a second, so Update compacts instead.
		WithNumCompactors(0).
		WithNumLevelZeroTablesStall(math.MaxInt32).
		WithValueThreshold(valueThreshold).
		WithValueLogFileSize(64 << 20).
		// What is large is compressed already, and what is read often is in memory.
		WithCompression(options.None).
		WithBlockCacheSize(2 << 20).
		WithIndexCacheSize(4 << 20).
		WithDetectConflicts(false).
		WithMetricsEnabled(false).
		WithLogger(warnings{})
}

// removeEmptyLogs clears files that a kill left before their first byte, which
// hold nothing and would fail the open.
func removeEmptyLogs(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("read the store's folder: %w", err)
	}
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		if info, err := entry.Info(); err == nil && info.Size() == 0 && (extension == ".mem" || extension == ".vlog") {
			if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
				return fmt.Errorf("clear an empty log: %w", err)
			}
		}
	}
	return nil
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

func (s *Store) view(read func(*badger.Txn) error) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.db.View(read)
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

// Settings fills in the settings that were saved, and leaves the others alone.
func (s *Store) Settings(settings *memory.Settings) error {
	_, err := s.getJSON(settingsKey, settings)
	return err
}

// PutSettings saves the settings.
func (tx *Tx) PutSettings(settings memory.Settings) { tx.setJSON(settingsKey, settings) }

// firstLine drops the stack traces and value dumps in Badger's errors.
func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// warnings passes on what Badger finds wrong, and drops its chatter.
type warnings struct{}

func (warnings) Errorf(format string, args ...any) {
	slog.Error("store", "message", strings.TrimSpace(fmt.Sprintf(format, args...)))
}
func (w warnings) Warningf(format string, args ...any) {
	if !strings.Contains(strings.ToLower(fmt.Sprintf(format, args...)), "cache") { // ours are small on purpose
		w.Errorf(format, args...)
	}
}
func (warnings) Infof(string, ...any)  {}
func (warnings) Debugf(string, ...any) {}
