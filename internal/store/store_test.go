package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"backstory/internal/memory"
)

var testKey = make([]byte, 32)

func written(t *testing.T, change func(*Tx)) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "store")
	s, err := Open(dir, testKey)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if err := s.Update(change); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestANewerFormatIsRefusedByName(t *testing.T) {
	dir := written(t, func(tx *Tx) { tx.setJSON(formatKey, Format+1) })
	if _, err := Open(dir, testKey); err == nil || !strings.Contains(err.Error(), "format 2") || !strings.Contains(err.Error(), "update Backstory") {
		t.Errorf("got %v", err)
	}
}

func TestOpensAfterAKillLeftEmptyLogs(t *testing.T) {
	dir := written(t, func(tx *Tx) { tx.PutGem(memory.Gem{ID: "a", Value: "kept"}) })
	for _, name := range []string{"00009.mem", "000009.vlog"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Open(dir, testKey)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if gems, err := s.Gems(); gems["a"].Value != "kept" || err != nil {
		t.Errorf("got %v, %v", gems, err)
	}
}
