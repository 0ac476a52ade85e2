package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

func vectorScores(h *hosttest.Host) (scores []string) {
	for _, found := range searchSources(h, "an unusual aquatic pet", memory.Vector) {
		scores = append(scores, fmt.Sprint(found.Title, found.Score))
	}
	return scores
}

func TestTheVectorIndexFollowsTheStoreThroughLossDamageAndCrashes(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	h.Index("https://example.org/a", "Care", "Axolotls like cold water.\n\n"+manual(3))
	gone := h.Index("https://example.org/b", "Bread", "Feed the starter twice a day with rye flour.")
	h.Settle()
	want := vectorScores(h)
	garble := func(name string) func(string) error {
		return func(dir string) error {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			return os.WriteFile(filepath.Join(dir, name), slices.Repeat([]byte{0xFF}, len(data)), 0o600)
		}
	}
	for name, harm := range map[string]func(string) error{
		"kept": func(string) error { return nil }, "lost": os.RemoveAll, "a garbled table": garble("table"), "garbled rows": garble("rows"),
	} {
		h.Stop()
		h.Must(harm(h.FindFile("chunk-vectors")))
		if got := vectorScores(h); len(got) != 2 || !strings.HasPrefix(got[0], "Care") {
			t.Errorf("%s: found %v at once", name, got)
		}
		if h.Settle(); !slices.Equal(vectorScores(h), want) {
			t.Errorf("%s: found %v, not %v", name, vectorScores(h), want)
		}
	}

	h.Restart()
	hosttest.Call(h, wire.DeleteSource, wire.SourceParams{ContextID: gone})
	h.Index("https://example.org/c", "Newts", "Newts live in ponds.")
	h.Settle()
	want = vectorScores(h)
	h.Kill()
	if got, stats := vectorScores(h), h.Status().Stats; !slices.Equal(got, want) || stats.PendingChunks != 0 {
		t.Errorf("after a crash: found %v, not %v, with %+v", got, want, stats)
	}
	if h.Run("purge"); !slices.Equal(vectorScores(h), want) {
		t.Errorf("after a purge: found %v, not %v", vectorScores(h), want)
	}
}
