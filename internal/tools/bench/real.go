package main

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/store"
	"backstory/internal/tools/throwaway"
	"backstory/internal/vault"
	"backstory/internal/vector"
	"backstory/internal/wire"
)

// realChunks is the size of the library whose text and vectors are all real.
const realChunks = 100_000

// Beside that library, for the peers: its chunks as lines of {source, text}, and
// their vectors as the model gave them.
const chunksFile, floatsFile = "chunks.jsonl", "vectors.f32"

// makeReal saves pages through the host, and then embeds them here, since the
// host keeps no floats.
func (b *bench) makeReal(dir string) error {
	err := throwaway.In(b.binary, dir, func(library *throwaway.Library) error {
		chunks := 0
		for i, page := range b.pages {
			saved, err := index(library, addressOf(i), page)
			if chunks += saved.Chunks; err != nil || chunks >= realChunks {
				return err
			}
		}
		return fmt.Errorf("the corpus has only %d chunks", chunks)
	})
	if err != nil {
		return err
	}
	if err := withStore(dir, func(s *store.Store) error { return b.embedAll(s, dir) }); err != nil {
		return err
	}
	return b.settle(dir)
}

func addressOf(page int) string { return fmt.Sprintf("https://site%d.example.org/%d", page%500, page) }

func index(library *throwaway.Library, address string, p page) (memory.IndexedSource, error) {
	saved, err := throwaway.Call(library, wire.IndexSource, wire.IndexParams{URL: address, Title: p.Title, Text: &p.Text})
	return saved.Source, err
}

// settle lets the daemon bring the indexes up to the store.
func (b *bench) settle(dir string) error {
	return throwaway.In(b.binary, dir, func(library *throwaway.Library) error {
		_, err := library.Settle()
		return err
	})
}

// withStore opens the store of a library whose daemon is not running.
func withStore(dir string, use func(*store.Store) error) error {
	generation, err := vault.Vault{Home: platform.Home{Dir: dir, SelfContained: true}}.Open()
	if err != nil {
		return err
	}
	opened, err := store.Open(filepath.Join(generation.Dir, "store"), generation.Key("store"))
	if err != nil {
		return err
	}
	return errors.Join(use(opened), opened.Close())
}

// eachSource visits a store's sources in the order of their ids.
func eachSource(s *store.Store, visit func(store.SourceRecord, memory.Body) error) error {
	records, err := s.Sources()
	if err != nil {
		return err
	}
	for _, record := range records {
		body, err := s.Body(record.ContextID)
		if err == nil {
			err = visit(*record, body)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) embedAll(s *store.Store, dir string) error {
	model, err := embed.Open(b.spec, embed.Options{})
	if err != nil {
		return err
	}
	defer model.Close()
	var lines, floats []byte
	err = eachSource(s, func(record store.SourceRecord, body memory.Body) error {
		var texts []string
		for i, c := range body.Chunks {
			texts = append(texts, body.IndexedText(record.Title, c))
			line, _ := json.Marshal(map[string]string{"source": record.ContextID, "text": texts[i]})
			lines = append(append(lines, line...), '\n')
		}
		embeddings, err := model.Embed(context.Background(), texts)
		if err != nil {
			return err
		}
		floats, _ = binary.Append(floats, binary.LittleEndian, slices.Concat(embeddings...))
		return s.Update(func(tx *store.Tx) {
			tx.DeleteVectors(record.ContextID)
			addVectors(tx, record.ContextID, model.Fingerprint(), body, embeddings)
		})
	})
	return cmp.Or(err, os.WriteFile(filepath.Join(dir, chunksFile), lines, 0o600), os.WriteFile(filepath.Join(dir, floatsFile), floats, 0o600))
}

// addVectors writes records of the size that the daemon's queue does.
func addVectors(tx *store.Tx, id, model string, body memory.Body, embeddings [][]float32) {
	vectors := make([]vector.Keyed, len(embeddings))
	for i, embedding := range embeddings {
		vectors[i] = vector.Keyed{Key: body.Chunks[i].Key, Vector: vector.Quantize(embedding)}
	}
	for some := range slices.Chunk(vectors, 64) {
		tx.AddVectors(id, model, some)
	}
}
