package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"testing"

	"backstory/internal/memory"
)

func TestSheddingLosesNothingWhileTablesAndLogsComeAndGo(t *testing.T) {
	s, err := Open(t.TempDir(), testKey)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	writing, done := context.WithCancel(t.Context())
	var shedding sync.WaitGroup
	shedding.Go(func() {
		for writing.Err() == nil {
			s.Shed()
		}
	})
	// Enough for several tables, a compaction and a second value log.
	const rounds, small, large = 70, 400, 1 << 20
	value := func(i, bytes int) string { return strings.Repeat(fmt.Sprintf("%08d", i), bytes/8) }
	noise := make([]byte, large)
	for round := range rounds {
		_, _ = rand.Read(noise)
		err := s.Update(func(tx *Tx) {
			tx.PutBody(fmt.Sprint(round), memory.Body{Text: string(noise)})
			for i := round * small; i < (round+1)*small; i++ {
				tx.set(fmt.Sprint("test/", i%1000, "/", i), []byte(value(i, 3000)))
			}
		})
		if body, readErr := s.Body(fmt.Sprint(round)); err != nil || readErr != nil || body.Text != string(noise) {
			t.Errorf("round %d: %v, %v", round, err, readErr)
		}
	}
	done()
	shedding.Wait()
	intact := 0
	err = s.scan("test/", func(key string, got []byte) error {
		var group, i int
		if _, err := fmt.Sscanf(key, "%d/%d", &group, &i); err == nil && string(got) == value(i, 3000) {
			intact++
		}
		return nil
	})
	if levels := s.db.Levels(); err != nil || intact != rounds*small || levels[0].NumTables > maxNewTables || levels[len(levels)-1].Size == 0 {
		t.Errorf("%d of %d records are intact: %v", intact, rounds*small, err)
	}
}
