package main

import (
	"fmt"
	"strings"
	"time"

	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

// sizes enriches a prompt, and saves a page, at a usual size and then at ten and a hundred times that.
func (b *bench) sizes() error {
	return throwaway.With(b.binary, func(library *throwaway.Library) error {
		if err := growTo(library, 100); err != nil {
			return err
		}
		var all strings.Builder
		for i := 0; all.Len() < 4_000_000; i++ {
			all.WriteString(b.pages[i].Text + "\n\n")
		}
		for _, size := range []int{40_000, 400_000, 4_000_000} {
			if err := timeSize(library, strings.ToValidUTF8(all.String()[:size], "")); err != nil {
				return err
			}
		}
		return nil
	})
}

func timeSize(library *throwaway.Library, text string) error {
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
	if err == nil {
		report(fmt.Sprintf("%d kB of text", len(text)/1000), "%d ms as a prompt, %d ms to save as HTML; %s",
			enriched.Milliseconds(), took.Milliseconds(), memoryOf(status.PID))
	}
	return err
}
