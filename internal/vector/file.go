package vector

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"backstory/internal/platform"
)

const (
	rowsFile    = "rows"
	rowsPerRead = 16
	// noRow marks a vector that could not be written.
	noRow = math.MaxUint64
	// leaveFree is room that the store needs more than we do.
	leaveFree = 16 << 20
)

// ErrDamaged means that a File's rows cannot be trusted. The cure is Create.
var ErrDamaged = errors.New("the vector index is damaged")

// File holds vectors in rows of one size, each encrypted alone, so that a search
// reads just the few that it needs. It is derived data, and only grows. Reads
// may run at any time; the caller makes one change at a time.
type File struct {
	dir  string
	aead cipher.AEAD
	dims int
	// salt ties each row to this file, as its number does to its place.
	salt uint64

	rows  *os.File // nil if it could not be made
	count uint64
	// saved is the stamp of the table on disk, if there is one.
	saved string
	// incomplete is set once a vector has no row.
	incomplete bool
}

func newFile(dir string, key []byte, dims int) *File {
	// Neither fails for a key of 32 bytes.
	block, _ := aes.NewCipher(key)
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return &File{dir: dir, aead: aead, dims: dims}
}

// Create starts an empty File in dir, encrypted with a key of 32 bytes, in place
// of any that is there. If the disk fails it, searches go by signs alone.
func Create(dir string, key []byte, dims int) *File {
	f := newFile(dir, key, dims)
	f.salt = rand.Uint64()
	err := cmp.Or(os.RemoveAll(dir), os.MkdirAll(dir, 0o700))
	if err == nil {
		f.rows, err = os.OpenFile(filepath.Join(dir, rowsFile), os.O_RDWR|os.O_CREATE, 0o600)
	}
	f.note(err)
	return f
}

func (f *File) note(err error) {
	if err != nil && !f.incomplete {
		slog.Warn("vectors are compared roughly until the next start", "cause", err)
		f.incomplete = true
	}
}

func (f *File) rowBytes() int { return scaleBytes + f.dims + f.aead.Overhead() }

// label is what a row is authenticated with.
func (f *File) label(buffer []byte, row uint64) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(buffer[:0], f.salt), row)
}

// Add returns a set of this File, or an empty one, with more vectors.
func (f *File) Add(set Set, vectors []Keyed) Set {
	if len(vectors) == 0 {
		return set
	}
	err := f.write(vectors)
	f.note(err)
	entries := append(make([]entry, 0, len(set.entries)+len(vectors)), set.entries...)
	for _, v := range vectors {
		row := uint64(noRow)
		if err == nil {
			row = f.count
			f.count++
		}
		entries = append(entries, entry{signsOf(v.Vector), v.Key, row})
	}
	return Set{entries, f}
}

func (f *File) hasRoom(bytes int) bool {
	free, err := platform.FreeSpace(f.dir)
	return err != nil || free >= leaveFree+uint64(bytes)
}

func (f *File) write(vectors []Keyed) error {
	if !f.hasRoom(len(vectors) * f.rowBytes()) {
		return errors.New("the disk is full")
	}
	sealed := make([]byte, 0, len(vectors)*f.rowBytes())
	var plain, label []byte
	for i, v := range vectors {
		if len(v.values) != f.dims {
			return fmt.Errorf("a vector has %d dimensions, not %d", len(v.values), f.dims)
		}
		plain, label = v.Append(plain[:0]), f.label(label, f.count+uint64(i))
		sealed = f.aead.Seal(sealed, nil, plain, label)
	}
	_, err := f.rows.WriteAt(sealed, int64(f.count)*int64(f.rowBytes()))
	return err
}

type readBuffers struct{ sealed, plain, label []byte }

var readers = sync.Pool{New: func() any { return new(readBuffers) }}

// read visits adjacent rows, each valid only during the call, and returns how
// many it could read. A missing row or a closed file is no error.
func (f *File) read(first uint64, count int, visit func(i int, v Vector)) (read int, err error) {
	if first == noRow {
		return 0, nil
	}
	b, size := readers.Get().(*readBuffers), f.rowBytes()
	defer readers.Put(b)
	b.sealed = slices.Grow(b.sealed[:0], count*size)[:count*size]
	_, err = f.rows.ReadAt(b.sealed, int64(first)*int64(size))
	for ; err == nil && read < count; read++ {
		b.label = f.label(b.label, first+uint64(read))
		if b.plain, err = f.aead.Open(b.plain[:0], nil, b.sealed[read*size:][:size], b.label); err != nil {
			break
		}
		visit(read, view(b.plain))
	}
	if err == nil || errors.Is(err, os.ErrClosed) {
		return read, nil
	}
	return read, fmt.Errorf("%w: %w", ErrDamaged, err)
}

// Close leaves the File's sets to be compared by their signs.
func (f *File) Close() {
	if f != nil {
		_ = f.rows.Close() // Save has synced whatever will be read again
	}
}
