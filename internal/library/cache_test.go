package library

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

func openWithoutModel(t *testing.T) *Library {
	t.Helper()
	t.Setenv("BACKSTORY_CACHE", t.TempDir())
	l, err := Open(platform.Home{Dir: t.TempDir(), SelfContained: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { l.Close() })
	return l
}

func TestTheCacheKeepsTheNewestWithinItsAgeAndSize(t *testing.T) {
	l := openWithoutModel(t)
	now, text := time.Now(), []string{strings.Repeat("Some words here. ", 600)}
	var ids []string
	for days := range 3 {
		document, err := l.OpenDocument(t.Context(), Page{URL: fmt.Sprint("https://example.org/", days), Batches: text, SavedAt: now.AddDate(0, 0, -days)})
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, document.Source.ContextID)
	}
	saved, _, err := l.SavePage(t.Context(), Page{URL: "https://example.org/saved", Batches: text, SavedAt: now.AddDate(-1, 0, 0), Kind: memory.KindPage})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ days, bytes, kept int }{{4, maxCacheBytes, 3}, {6, maxCacheBytes, 2}, {0, 25_000, 1}, {8, maxCacheBytes, 0}} {
		if err := l.trimCache(now.AddDate(0, 0, step.days).Add(-time.Minute), step.bytes); err != nil {
			t.Fatal(err)
		}
		for i, id := range ids {
			if there := l.sources.Get(id) != nil; there != (i < step.kept) || l.sources.Get(saved.ContextID) == nil {
				t.Errorf("%+v: document %d is there: %v", step, i, there)
			}
		}
	}
}
