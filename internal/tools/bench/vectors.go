package main

import (
	"context"
	"os"
	"slices"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/internal/search"
	"backstory/internal/store"
	"backstory/internal/vector"
)

// timeVectorsAlone does just what FAISS does: from a vector to the nearest ids,
// with no frames, model or passages.
func (b *bench) timeVectorsAlone(dir string, queries []string) error {
	model, err := embed.Open(b.spec, embed.Options{})
	if err != nil {
		return err
	}
	defer model.Close()
	embeddings, err := model.Embed(context.Background(), queries)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "backstory-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	file := vector.Create(scratch, make([]byte, 32), b.spec.Dims)
	defer file.Close()
	sources := search.NewSources(nil, func(error) {})
	err = withStore(dir, func(s *store.Store) error {
		records, err := s.Sources()
		for _, record := range records {
			vectors, err := s.Vectors(record.ContextID, model.Fingerprint())
			if err != nil {
				return err
			}
			sources.Put(&search.Parent{SourceRecord: *record, Vectors: file.Add(vector.Set{}, vectors)})
		}
		return err
	})
	if err != nil {
		return err
	}

	var ours, theirs timings
	for some := range slices.Chunk(queries, turn) {
		var times timings
		_ = ours.timeEach(some, 0, func(string) error {
			query := func() vector.Vector { return vector.Quantize(embeddings[len(ours)]) }
			sources.Search(search.SourceQuery{Embed: query, Mode: memory.Vector, Limit: 10, Chunks: 3})
			return nil
		})
		if err := b.python.call("search_vectors", &times, dir, some); err != nil {
			return err
		}
		theirs = append(theirs, times...)
	}
	report("FAISS without the model", "%v", theirs)
	report("Our vector index alone", "%v; %.1f times as fast", ours, theirs.median()/ours.median())
	return nil
}
