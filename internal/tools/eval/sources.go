package main

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"backstory/internal/memory"
	"backstory/internal/prompt"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

const (
	depth    = 10
	docsSite = "https://eval.test/"
)

type document struct{ ID, Title, Text string }

type question struct {
	Query, Answer string
	Relevant      []string
}

func scoreSources(library *throwaway.Library, folder, set string) error {
	questions, err := readRows[question](set)
	if err != nil {
		return err
	}
	corpus, _ := filepath.Glob(filepath.Join(folder, "corpora", nameOf(set)+".jsonl*"))
	if len(corpus) == 0 {
		return fmt.Errorf("corpora/ has no %s.jsonl", nameOf(set))
	}
	docs, err := readRows[document](corpus[0])
	if err != nil {
		return err
	}
	start, docIDs := time.Now(), map[string]string{}
	for _, doc := range docs {
		saved, err := throwaway.Call(library, wire.IndexSource, wire.IndexParams{URL: docsSite + doc.ID, Title: doc.Title, Text: &doc.Text})
		if err != nil {
			return err
		}
		docIDs[saved.ContextID] = doc.ID
	}
	status, err := library.Settle()
	if err != nil {
		return err
	}
	fmt.Printf("  %d queries over %d chunks, indexed at %.0f a second\n",
		len(questions), status.Stats.Chunks, float64(status.Stats.Chunks)/time.Since(start).Seconds())

	for _, mode := range plainModes {
		var score mean
		for _, q := range questions {
			found, err := throwaway.Call(library, wire.SearchSources, wire.SearchSourcesParams{Query: q.Query, Mode: mode, Limit: depth})
			if err != nil {
				return err
			}
			score.add(ndcg(found.Results, docIDs, q.Relevant))
		}
		fmt.Printf("  %-8s nDCG@10 %s\n", mode, score)
	}
	return scoreResearch(library, questions)
}

func ndcg(results []memory.FoundSource, docIDs map[string]string, relevant []string) float64 {
	var gain, ideal float64
	for rank := range depth {
		discount := 1 / math.Log2(float64(rank+2))
		if rank < len(results) && slices.Contains(relevant, docIDs[results[rank].ContextID]) {
			gain += discount
		}
		if rank < len(relevant) {
			ideal += discount
		}
	}
	return gain / ideal
}

func scoreResearch(library *throwaway.Library, questions []question) error {
	spaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var answered mean
	over := 0
	for _, q := range questions {
		if q.Answer == "" {
			continue
		}
		research, err := throwaway.Call(library, wire.Research, wire.ResearchParams{Query: q.Query})
		if err != nil {
			return err
		}
		answered.addIf(slices.ContainsFunc(research.Batches, func(b memory.Batch) bool { return strings.Contains(spaced(b.Text), spaced(q.Answer)) }))
		if research.TotalTokens > prompt.MaxResearchTokens || slices.ContainsFunc(research.Batches, func(b memory.Batch) bool {
			return len(b.ContextIDs) > prompt.MaxBatchSources || memory.EstimateTokens(b.Text) > prompt.MaxBatchTokens
		}) {
			over++
		}
	}
	if answered.count > 0 {
		fmt.Printf("  research answer in budget %s, over budget %d\n", answered, over)
	}
	return nil
}
