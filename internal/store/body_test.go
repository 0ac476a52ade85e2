package store

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"backstory/internal/memory"
)

func TestExcerptsAgreeWithTheWholeBodyAtAnyLength(t *testing.T) {
	s, err := Open(t.TempDir(), testKey)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{1, blockBytes - 1, blockBytes, blockBytes + 1, 2 * blockBytes, 100_000} {
		var body memory.Body
		var want []Excerpt
		keys := []memory.ChunkKey{404}
		for len(body.Text) < size {
			text := strings.Repeat([]string{"word ", "語", "é\n"}[random.IntN(3)], 1+random.IntN(1+random.IntN(4000)))
			if left := size - len(body.Text); len(text) > left {
				text = strings.Repeat("x", left)
			}
			c := memory.Chunk{Key: memory.ChunkKey(random.Uint64()), Start: len(body.Text), End: len(body.Text) + len(text), Page: random.IntN(300)}
			if random.IntN(3) == 0 || c.End == size {
				keys, want = append(keys, c.Key), append(want, Excerpt{c, text, utf8.RuneCountInString(body.Text)})
			}
			body.Text, body.Chunks = body.Text+text, append(body.Chunks, c)
		}
		if err := s.Update(func(tx *Tx) { tx.PutBody("id", body) }); err != nil {
			t.Fatal(err)
		}
		if whole, err := s.Body("id"); err != nil || !reflect.DeepEqual(whole, body) {
			t.Errorf("%d bytes: the body differs: %v", size, err)
		}
		got, opening, err := s.Excerpts("id", keys, 1000)
		if err != nil || !slices.Equal(got, want) || opening != body.Text[:min(size, 1000)] {
			t.Errorf("%d bytes: %d excerpts of %d, and an opening of %d bytes: %v", size, len(got), len(want), len(opening), err)
		}
	}
}
