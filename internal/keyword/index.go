// Package keyword owns BM25 search. It is the only importer of Bleve, whose
// index holds the postings. An index is derived data: it may lose its latest
// changes in a crash, or be thrown away, and is then refilled from the store.
package keyword

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"

	"backstory/internal/platform"
)

// termsVersion changes whenever Tokens does, which discards older indexes.
const termsVersion = 1

const (
	idField     = "_id" // Bleve's own
	textField   = "text"
	lengthField = "length"
	stateKey    = "state"
)

// Index is a BM25 index in a folder. Searches may run at any time; the caller
// makes one change at a time.
type Index struct {
	// MinAverageLength, in terms, is a floor under the average length that BM25
	// compares a document with. Set it before the first search.
	MinAverageLength float64

	dir   string
	queue *index.AnalysisQueue

	mu        sync.RWMutex // guards the swap of bleve in Reset
	bleve     index.Index
	persisted chan struct{} // closed once the latest change is on disk
}

// state is saved with every change, so that it always describes the postings.
type state struct {
	Version, Sequence, TotalTerms uint64
}

// Open opens or creates the index in dir, encrypted with a key of 32 bytes. One
// that is damaged or outdated comes back empty.
func Open(dir string, key []byte) (*Index, error) {
	if err := encrypt(dir, key); err != nil {
		return nil, err
	}
	x := &Index{dir: dir, queue: index.NewAnalysisQueue(1)}
	if err := x.open(); err != nil {
		slog.Warn("discarding a keyword index", "dir", dir, "cause", err)
		if err := x.Reset(); err != nil {
			x.queue.Close()
			return nil, err
		}
	}
	return x, nil
}

func (x *Index) open() (err error) {
	defer recoverDamage(&err)
	// The store is durable, so a change need not wait for this index's disk.
	config := map[string]any{"path": x.dir, "bolt_timeout": "5s", "unsafe_batch": true}
	opened, err := scorch.NewScorch(scorch.Name, config, x.queue)
	if err != nil {
		return err
	}
	if err := opened.Open(); err != nil {
		return err
	}
	x.bleve = opened
	return withReader(opened, func(_ index.IndexReader, saved state) error {
		if saved.Version != termsVersion {
			return fmt.Errorf("its terms are of version %d", saved.Version)
		}
		return nil
	})
}

// Reset empties the index.
func (x *Index) Reset() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.startAnew(x.dir)
}

// MoveTo empties the index, and continues it in another folder under another key.
func (x *Index) MoveTo(dir string, key []byte) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	defer ciphers.Delete(filepath.Clean(x.dir))
	return cmp.Or(encrypt(dir, key), x.startAnew(dir))
}

func (x *Index) startAnew(dir string) error {
	if x.bleve != nil {
		_ = x.bleve.Close() // its files are of no more use
	}
	x.dir, x.bleve, x.persisted = dir, nil, nil
	if err := os.RemoveAll(x.dir); err != nil {
		return fmt.Errorf("remove the keyword index: %w", err)
	}
	if err := x.open(); err != nil {
		return fmt.Errorf("create the keyword index: %w", err)
	}
	return nil
}

// Close gives the latest change a moment to reach the disk, and closes the index.
func (x *Index) Close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	defer x.queue.Close()
	if x.bleve == nil {
		return nil
	}
	if x.persisted != nil {
		select {
		case <-x.persisted:
		case <-time.After(5 * time.Second):
		}
	}
	closing := x.bleve
	x.bleve = nil
	return closing.Close()
}

// Shed hands the pages that reads have mapped back to the system.
func (x *Index) Shed() {
	_ = x.read(func(reader index.IndexReader, _ state) error { // which keeps its segments mapped
		for _, segment := range reader.(*scorch.IndexSnapshot).Segments() {
			if onDisk, ok := segment.Segment().(interface{ Data() []byte }); ok {
				platform.Shed(onDisk.Data())
			}
		}
		return nil
	})
}

// Sequence returns the store's sequence number as of the last Apply.
func (x *Index) Sequence() (sequence uint64, err error) {
	err = x.read(func(_ index.IndexReader, saved state) error {
		sequence = saved.Sequence
		return nil
	})
	return sequence, err
}

// ErrDamaged marks any failure to read or change an index. The cure is Reset.
var ErrDamaged = errors.New("the keyword index is damaged")

func (x *Index) read(use func(index.IndexReader, state) error) error {
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.bleve == nil {
		return fmt.Errorf("%w: it is not open", ErrDamaged)
	}
	if err := withReader(x.bleve, use); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

func withReader(opened index.Index, use func(index.IndexReader, state) error) (err error) {
	defer recoverDamage(&err)
	reader, err := opened.Reader()
	if err != nil {
		return err
	}
	defer reader.Close()
	saved := state{Version: termsVersion}
	encoded, err := reader.GetInternal([]byte(stateKey))
	if err == nil && encoded != nil {
		_, err = binary.Decode(encoded, binary.LittleEndian, &saved)
	}
	if err != nil {
		return err
	}
	return use(reader, saved)
}

// recoverDamage turns Bleve's panic on a garbled segment into an error.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
