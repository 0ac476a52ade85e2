// Package spool owns temporary files of any size that never reach the disk as
// plain text. Each is encrypted under a key that exists only in memory.
package spool

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// inMemory is the size up to which a file needs no disk.
	inMemory = 4 << 20
	pattern  = "spool-*"
)

// File is written from start to end, and then read at any place.
type File struct {
	dir  string
	size int64
	held []byte

	disk *os.File
	key  cipher.Block
}

// New returns an empty file, which moves into dir when it grows.
func New(dir string) *File { return &File{dir: dir} }

// Size is the number of bytes written.
func (f *File) Size() int64 { return f.size }

// Write appends data. After an error the file can only be closed.
func (f *File) Write(data []byte) (int, error) {
	if f.disk == nil && len(f.held)+len(data) <= inMemory {
		f.held = append(f.held, data...)
		f.size += int64(len(data))
		return len(data), nil
	}
	if f.disk == nil {
		if err := f.moveToDisk(); err != nil {
			return 0, err
		}
	}
	sealed := make([]byte, len(data))
	f.streamAt(f.size).XORKeyStream(sealed, data)
	n, err := f.disk.Write(sealed)
	if f.size += int64(n); err != nil {
		return n, fmt.Errorf("hold a large file on disk: %w", err)
	}
	return n, nil
}

func (f *File) moveToDisk() (err error) {
	key := make([]byte, 32)
	rand.Read(key)
	if f.key, err = aes.NewCipher(key); err != nil {
		return err
	}
	// Where a file cannot be unlinked while it is open, a crash leaves it behind.
	// There, one that is still in use resists this too.
	left, _ := fs.Glob(os.DirFS(f.dir), pattern)
	for _, name := range left {
		_ = os.Remove(filepath.Join(f.dir, name))
	}
	if f.disk, err = os.CreateTemp(f.dir, pattern); err != nil {
		return fmt.Errorf("hold a large file on disk: %w", err)
	}
	_ = os.Remove(f.disk.Name())
	held := f.held
	f.held, f.size = nil, 0
	_, err = f.Write(held)
	return err
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(into []byte, offset int64) (int, error) {
	if f.disk == nil {
		return bytes.NewReader(f.held).ReadAt(into, offset)
	}
	n, err := f.disk.ReadAt(into, offset)
	if n > 0 {
		f.streamAt(offset).XORKeyStream(into[:n], into[:n])
	}
	return n, err
}

// streamAt returns the key stream from an offset on. No offset is written twice.
func (f *File) streamAt(offset int64) cipher.Stream {
	var counter, skipped [aes.BlockSize]byte
	binary.BigEndian.PutUint64(counter[8:], uint64(offset/aes.BlockSize))
	stream := cipher.NewCTR(f.key, counter[:])
	stream.XORKeyStream(skipped[:], skipped[:offset%aes.BlockSize])
	return stream
}

// Close discards the file.
func (f *File) Close() {
	if f.disk != nil {
		_ = f.disk.Close()
		_ = os.Remove(f.disk.Name())
	}
	f.held = nil
}
