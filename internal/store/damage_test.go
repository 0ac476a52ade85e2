package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

// flipAByte damages the middle of the largest file that matches.
func flipAByte(t *testing.T, pattern string) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	var path string
	var data []byte
	for _, candidate := range paths {
		if content, _ := os.ReadFile(candidate); len(content) > len(data) {
			path, data = candidate, content
		}
	}
	data[len(data)/2] ^= 1
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestADamagedTableIsRefusedRatherThanReadInPart(t *testing.T) {
	dir := written(t, func(tx *Tx) {
		for i := range 500 {
			tx.PutGem(memory.Gem{ID: fmt.Sprint(i), Value: "kept"})
		}
	})
	flipAByte(t, filepath.Join(dir, "*.sst"))
	s, err := Open(dir, testKey)
	if err == nil {
		defer s.Close()
		gems, err := s.Gems()
		t.Fatalf("it opened with %d of 500 gems (%v)", len(gems), err)
	}
	if !errors.Is(err, memory.ErrDamaged) || !strings.Contains(err.Error(), "backstory restore") {
		t.Errorf("got %v", err)
	}
}

// withDamagedValue opens a store whose one large value cannot be read.
func withDamagedValue(t *testing.T, change func(*Tx)) *Store {
	t.Helper()
	dir := written(t, change)
	flipAByte(t, filepath.Join(dir, "*.vlog"))
	s, err := Open(dir, testKey)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func TestADamagedTextIsNotCopiedUntilItsSourceIsDeleted(t *testing.T) {
	var text strings.Builder
	for range 1000 {
		text.WriteString(rand.Text())
	}
	s := withDamagedValue(t, func(tx *Tx) { tx.PutBody("abc", memory.Body{Text: text.String()}) })
	_, readErr := s.Body("abc")
	for _, err := range []error{readErr, s.CopyTo(filepath.Join(t.TempDir(), "copy"), testKey)} {
		if !errors.Is(err, memory.ErrDamaged) || !strings.Contains(err.Error(), "backstory forget abc") {
			t.Errorf("got %v", err)
		}
	}
	if err := errors.Join(s.Update(func(tx *Tx) { tx.DeleteSource("abc") }), s.CopyTo(filepath.Join(t.TempDir(), "copy"), testKey)); err != nil {
		t.Error(err)
	}
}

func TestDamagedVectorsAreLeftOutOfACopy(t *testing.T) {
	s := withDamagedValue(t, func(tx *Tx) { tx.AddVectors("abc", "model", make([]vector.Keyed, 5000)) })
	if err := s.CopyTo(filepath.Join(t.TempDir(), "copy"), testKey); err != nil {
		t.Error(err)
	}
}
