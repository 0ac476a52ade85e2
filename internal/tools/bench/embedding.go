package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"backstory/internal/embed"
)

const embeddingRounds = 21

// A workload is given to Go in the largest of its batch sizes, and to Python in
// each of them. Python's best counts.
type workload struct {
	name         string
	texts, words int
	batches      []int
}

// embedding times package embed alone, beside Python's onnxruntime.
func (b *bench) embedding() error {
	model, err := embed.Open(b.spec, embed.Options{Threads: threads})
	if err != nil {
		return err
	}
	defer model.Close()
	for _, w := range []workload{
		{"Prompts, one at a time", 100, 8, []int{1}},
		{"Short texts, in bulk", 128, 8, []int{1, 8, 32}},
		{"Chunks, in bulk", 16, 140, []int{1, 4, 16}},
	} {
		if err := b.compare(w, model); err != nil {
			return err
		}
	}
	return nil
}

// compare lets the sides take turns, so that both meet the same load.
func (b *bench) compare(w workload, model *embed.Model) error {
	var texts []string
	for i := 0; len(texts) < w.texts; i++ {
		if words := strings.Fields(b.pages[i].Text); len(words) >= w.words {
			texts = append(texts, strings.Join(words[:w.words], " "))
		}
	}
	var ours timings
	theirs := map[int]timings{}
	lowest := 1.0 // between the two sides' vectors of single texts
	for range embeddingRounds {
		var vectors [][]float32
		start := time.Now()
		for batch := range slices.Chunk(texts, slices.Max(w.batches)) {
			some, err := model.Embed(context.Background(), batch)
			if vectors = append(vectors, some...); err != nil {
				return err
			}
		}
		ours = append(ours, time.Since(start)/time.Duration(w.texts))
		for _, batch := range w.batches {
			var result embedded
			if err := b.python.call("embed_all", &result, texts, batch); err != nil {
				return err
			}
			if theirs[batch] = append(theirs[batch], result.Took/time.Duration(w.texts)); batch == 1 {
				lowest = min(lowest, lowestCosine(vectors, result.Vectors))
			}
		}
	}
	best := theirs[1].median()
	for _, times := range theirs {
		best = min(best, times.median())
	}
	report(fmt.Sprintf("%s, of %d words", w.name, w.words),
		"%.2f ms each, Python %.2f ms: %.2f times as fast; lowest cosine %.5f", ours.median(), best, best/ours.median(), lowest)
	return nil
}

// lowestCosine compares unit vectors pair by pair.
func lowestCosine(a, b [][]float32) float64 {
	lowest := 1.0
	for i := range a {
		var cosine float64
		for j := range a[i] {
			cosine += float64(a[i][j]) * float64(b[i][j])
		}
		lowest = min(lowest, cosine)
	}
	return lowest
}
