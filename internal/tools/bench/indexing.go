package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
)

const indexingRounds, chunksPerRound = 5, 300

// embedded is Python's answer to embed_all.
type embedded struct {
	Took    time.Duration
	Vectors [][]float32
}

// indexing saves some of the real library's pages again, into a copy of it, in
// turn with the peers embedding the very same chunks.
func (b *bench) indexing() error {
	original, err := b.library(realChunks)
	if err != nil {
		return err
	}
	texts, err := chunkTexts(original)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "backstory-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := runIn(original, "cp", "-a", "library", "keys", dir); err != nil {
		return err
	}
	return b.withWasm(func(timeWasm func([]string) (time.Duration, error)) error {
		return throwaway.In(b.binary, dir, func(library *throwaway.Library) error { return b.timeIndexing(library, texts, timeWasm) })
	})
}

func (b *bench) timeIndexing(library *throwaway.Library, texts map[string][]string, timeWasm func([]string) (time.Duration, error)) error {
	status, err := library.Settle()
	if err != nil {
		return err
	}
	var ours, wasm timings // for each chunk
	python := map[int]timings{}
	for round, next := 0, 0; round < indexingRounds; round++ {
		var chunks []string
		start := time.Now()
		for ; len(chunks) < chunksPerRound; next++ {
			identity, _, _ := memory.PageIdentity(addressOf(next))
			chunks = append(chunks, texts[memory.ContextID(identity)]...)
			if _, err := index(library, addressOf(next)+"/again", b.pages[next]); err != nil {
				return err
			}
		}
		before := status.Stats.Chunks
		if status, err = library.Settle(); err != nil || status.Stats.Chunks-before != len(chunks) {
			return cmp.Or(err, errors.New("pages are now chunked differently: delete the cached libraries"))
		}
		count := time.Duration(len(chunks))
		ours = append(ours, time.Since(start)/count)

		took, err := timeWasm(chunks[:chunksPerRound/3])
		if wasm = append(wasm, took/(chunksPerRound/3)); err != nil {
			return err
		}
		slices.SortFunc(chunks, func(a, b string) int { return len(a) - len(b) }) // to spare Python's batches padding
		for _, batch := range []int{1, 8} {
			var result embedded
			if err := b.python.call("embed_all", &result, chunks, batch); err != nil {
				return err
			}
			python[batch] = append(python[batch], result.Took/count)
		}
	}
	report("Frame to searchable vector, at 100,000 chunks", "%.0f chunks a second; %s", 1000/ours.median(), memoryOf(status.PID))
	for name, theirs := range map[string]float64{"Python's onnxruntime": min(python[1].median(), python[8].median()), "transformers.js": wasm.median()} {
		report(name, "%.0f chunks a second; we are %.2f times as fast", 1000/theirs, theirs/ours.median())
	}
	return nil
}

// chunkTexts returns the real library's chunks, by source.
func chunkTexts(dir string) (map[string][]string, error) {
	file, err := os.Open(filepath.Join(dir, chunksFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	texts := map[string][]string{}
	for lines := json.NewDecoder(file); ; {
		var chunk struct{ Source, Text string }
		if err := lines.Decode(&chunk); errors.Is(err, io.EOF) {
			return texts, nil
		} else if err != nil {
			return nil, fmt.Errorf("read %s: %w", chunksFile, err)
		}
		texts[chunk.Source] = append(texts[chunk.Source], chunk.Text)
	}
}
