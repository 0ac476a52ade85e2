package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"backstory/internal/chunk"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

const (
	pageTitle = "Notes"
	// chunkTokens is what the library leaves of the model's limit under that title.
	chunkTokens = 233
	rounds      = 3
)

// page returns paragraphs of about 500 characters each.
func (b bench) page(paragraphs int) string {
	var text strings.Builder
	for range paragraphs {
		for range 12 {
			text.WriteString(b.facts[b.random.IntN(len(b.facts))] + ". ")
		}
		text.WriteString("\n\n")
	}
	return text.String()
}

func (b bench) index(library *throwaway.Library, pages ...string) error {
	for _, page := range pages {
		params := wire.IndexParams{URL: fmt.Sprint("https://example.org/", b.random.Uint64()), Title: pageTitle, Text: &page}
		if _, err := throwaway.Call(library, wire.IndexSource, params); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) pages(count int) (pages []string) {
	for range count {
		pages = append(pages, b.page(20))
	}
	return pages
}

func (b bench) sources(library *throwaway.Library) error {
	status, err := b.growTo(library, 1000)
	if err != nil {
		return err
	}
	// The two sides take turns, so that both meet the same load.
	var bare, ours time.Duration
	for range rounds {
		pages := b.pages(50)
		var chunks []string
		for _, page := range pages {
			for _, span := range chunk.Split(page, nil, b.model.CountTokens, chunkTokens) {
				chunks = append(chunks, pageTitle+"\n"+page[span.Start:span.End])
			}
		}
		start, before := time.Now(), status.Stats.Chunks
		if _, err := b.model.Embed(context.Background(), chunks); err != nil {
			return err
		}
		bare, start = bare+time.Since(start), time.Now()
		if err := b.index(library, pages...); err != nil {
			return err
		}
		if status, err = library.Settle(); err != nil {
			return err
		}
		if ours += time.Since(start); status.Stats.Chunks-before != len(chunks) {
			return fmt.Errorf("the host made %d chunks and the benchmark %d: update chunkTokens", status.Stats.Chunks-before, len(chunks))
		}
	}
	report("Indexing, frame to searchable vector", fmt.Sprintf("%.0f chunks a second, %.2f of the bare model;",
		float64(status.Stats.Chunks)/ours.Seconds(), bare.Seconds()/ours.Seconds()), memoryOf(status))

	searches, err := b.timePrompts(func(prompt string) error {
		_, err := throwaway.Call(library, wire.SearchSources, wire.SearchSourcesParams{Query: prompt})
		return err
	})
	if err != nil {
		return err
	}
	report(fmt.Sprintf("sources.search, %d chunks", status.Stats.Chunks), searches)
	if err := b.index(library, b.pages(100)...); err != nil {
		return err
	}
	busy, err := b.timePrompts(enrich(library))
	if err == nil {
		report("enrich-prompt, 1000 gems, while indexing", busy)
	}
	return err
}

// proportion saves a page, and enriches a prompt, at a usual size and then at ten and a hundred times that.
func (b bench) proportion(library *throwaway.Library) error {
	if _, err := b.growTo(library, 100); err != nil {
		return err
	}
	for _, paragraphs := range []int{100, 1000, 10_000} {
		text := b.page(paragraphs)
		start := time.Now()
		if err := enrich(library)(text); err != nil {
			return err
		}
		enriched := time.Since(start)
		html := "<article><p>" + strings.ReplaceAll(text, "\n\n", "<p>")
		saved, err := throwaway.Call(library, wire.IndexSource, wire.IndexParams{URL: "https://example.org/", HTML: &html})
		if err != nil {
			return err
		}
		took := time.Since(start) - enriched
		if _, err := throwaway.Call(library, wire.DeleteSource, wire.SourceParams{ContextID: saved.ContextID}); err != nil {
			return err
		}
		status, err := library.Settle()
		if err != nil {
			return err
		}
		report(fmt.Sprintf("%d kB of text", len(text)/1000), fmt.Sprintf("%d ms as a prompt, %d ms to save as HTML;", enriched.Milliseconds(), took.Milliseconds()), memoryOf(status))
	}
	return nil
}
