package spool

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

func TestALargeFileIsReadAnywhereAndIsNotPlainOnDisk(t *testing.T) {
	dir, text := t.TempDir(), bytes.Repeat([]byte("a private sentence, "), inMemory/10)
	file, random := New(dir), rand.New(rand.NewPCG(1, 1))
	for rest := text; len(rest) > 0; {
		n, err := file.Write(rest[:min(len(rest), 1+random.IntN(1<<20))])
		if err != nil {
			t.Fatal(err)
		}
		rest = rest[n:]
	}
	for range 100 {
		offset, got := random.IntN(len(text)), make([]byte, random.IntN(100))
		n, _ := file.ReadAt(got, int64(offset))
		if !bytes.Equal(got[:n], text[offset:min(len(text), offset+len(got))]) {
			t.Fatalf("read %q at %d", got[:n], offset)
		}
	}
	raw, err := io.ReadAll(io.NewSectionReader(file.disk, 0, file.Size()))
	if err != nil || len(raw) != len(text) || bytes.Contains(raw, []byte("private")) {
		t.Errorf("the disk holds %d bytes, starting %.20q: %v", len(raw), raw, err)
	}
	file.Close()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestWhatACrashLeftIsRemovedWhateverTheFoldersName(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "home [work]")
	left := filepath.Join(dir, "spool-1")
	file := New(dir)
	defer file.Close()
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(left, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	if _, err := file.Write(make([]byte, inMemory+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(left); err == nil {
		t.Error("the file is still there")
	}
}
