package main

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"path/filepath"
	"regexp"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// library returns the folder of the cached library with so many chunks.
func (b *bench) library(chunks int) (string, error) {
	dir := filepath.Join(b.cache, fmt.Sprint("chunks-", chunks))
	if chunks == realChunks {
		return dir, once(dir, b.makeReal)
	}
	original, err := b.library(realChunks)
	if err != nil {
		return "", err
	}
	return dir, once(dir, func(draft string) error {
		err := withStore(original, func(from *store.Store) error {
			return withStore(draft, func(to *store.Store) error { return b.derive(from, to, chunks) })
		})
		if err != nil {
			return err
		}
		return b.settle(draft)
	})
}

var errFull = errors.New("the library has its size")

// derive copies the real library's sources until there are enough chunks. The
// first copy is exact. Each later one has new rare words, so that the vocabulary
// grows, and vectors mixed with others, so that neighbours are close but not twins.
func (b *bench) derive(from, to *store.Store, chunks int) error {
	model, err := embed.Open(b.spec, embed.Options{})
	if err != nil {
		return err
	}
	defer model.Close()
	var all []vector.Vector
	own := map[string]map[memory.ChunkKey]vector.Vector{}
	err = from.EachVectors(model.Fingerprint(), func(id string, vectors []vector.Keyed) {
		if own[id] == nil {
			own[id] = map[memory.ChunkKey]vector.Vector{}
		}
		for _, v := range vectors {
			all, own[id][v.Key] = append(all, v.Vector), v.Vector
		}
	})
	random := rand.New(rand.NewPCG(1, 4))
	for round := 0; err == nil; round++ {
		err = eachSource(from, func(record store.SourceRecord, body memory.Body) error {
			embeddings := make([][]float32, len(body.Chunks))
			for i, c := range body.Chunks {
				if embeddings[i] = own[record.ContextID][c.Key].Floats(); round > 0 {
					mix(embeddings[i], all[random.IntN(len(all))].Floats())
				}
			}
			if round > 0 {
				record.URL, body.Text = fmt.Sprint(record.URL, "/", round), respell(body.Text, round)
				record.ContextID = memory.ContextID(record.URL)
			}
			err := to.Update(func(tx *store.Tx) {
				tx.PutSource(record)
				tx.PutBody(record.ContextID, body)
				addVectors(tx, record.ContextID, model.Fingerprint(), body, embeddings)
				tx.PutSequence(1) // which the keyword index has yet to reach
			})
			if chunks -= record.Chunks; chunks <= 0 {
				return cmp.Or(err, errFull)
			}
			return err
		})
	}
	if errors.Is(err, errFull) {
		return nil
	}
	return err
}

// mix leaves a unit vector with a cosine of about 0.8 to what it was.
func mix(embedding, other []float32) {
	var squares float64
	for i := range embedding {
		embedding[i] += 0.8 * other[i]
		squares += float64(embedding[i] * embedding[i])
	}
	for i := range embedding {
		embedding[i] /= float32(math.Sqrt(squares))
	}
}

var longWord = regexp.MustCompile(`[a-z]{9,}`)

// respell shifts the first letter of a third of the long words, and keeps every offset.
func respell(text string, round int) string {
	return longWord.ReplaceAllStringFunc(text, func(word string) string {
		if crc32.ChecksumIEEE([]byte(word))%3 != 0 {
			return word
		}
		return string(rune('a'+(int(word[0]-'a')+round)%26)) + word[1:]
	})
}
