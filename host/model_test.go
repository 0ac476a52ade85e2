package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"backstory/internal/embed"
	"backstory/internal/hosttest"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// cacheWithoutModel returns the environment of a machine that has the runtime
// but no model, and whose downloads come from this machine's copies.
func cacheWithoutModel(t *testing.T) []string {
	t.Helper()
	runtime, err := embed.RuntimeCachePath()
	realCache, cacheErr := platform.CacheDir()
	if err != nil || cacheErr != nil {
		t.Fatal(err, cacheErr)
	}
	cache := t.TempDir()
	link := filepath.Join(cache, strings.TrimPrefix(runtime, realCache))
	if err := errors.Join(os.MkdirAll(filepath.Dir(link), 0o700), os.Symlink(runtime, link)); err != nil {
		t.Fatal(err)
	}
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, _, _ := strings.Cut(r.URL.Path[1:], "/resolve/")
		spec, _ := embed.Find(id)
		dir, _ := spec.Dir()
		http.ServeFile(w, r, filepath.Join(dir, path.Base(r.URL.Path)))
	}))
	t.Cleanup(hub.Close)
	return []string{"BACKSTORY_CACHE=" + cache, "HF_ENDPOINT=" + hub.URL}
}

func TestVectorsAreFilledInWhenTheModelArrivesAndChanges(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, cacheWithoutModel(t)...)
	const dog = "I have a golden retriever"
	gem := h.Add(dog)
	h.Add("I work as an accountant")
	h.Index("https://example.org/dogs", "Walks", "A retriever needs an hour of exercise a day.")
	h.Index("https://example.org/tax", "Returns", "File the tax return before the end of January.")

	if got := searchGems(h, wire.SearchGemsParams{Query: "retriever"}); len(got) != 1 || len(gem.Collections) == 0 || gem.SemanticType == "" {
		t.Errorf("without a model: found %v, labelled %+v", got, gem)
	}
	if stats := h.Status().Stats; stats.Backend != "none" || stats.PendingJobs != 0 || len(searchSources(h, "retriever", "")) != 1 {
		t.Errorf("without a model: %+v", stats)
	}
	if status := h.Run("status"); !strings.Contains(status, "keywords only") || !strings.Contains(status, "backstory model download") {
		t.Errorf("status does not say why:\n%s", status)
	}
	hosttest.Refused(h, wire.Unavailable, wire.SearchGems, wire.SearchGemsParams{Query: "dog", Mode: memory.Vector})

	// A gem's own text scores 1 only if its vector and the query's are one model's.
	check := func(model, dogWord string) {
		t.Helper()
		for settled := false; !settled; {
			settled = h.Status().Stats.PendingJobs == 0
			results := hosttest.Call(h, wire.SearchGems, wire.SearchGemsParams{Query: dog, Mode: memory.Vector}).Results
			for _, found := range results {
				if found.ID == gem.ID && found.Score < 0.99 || settled && len(results) != 2 {
					t.Fatalf("%s: %+v", model, results)
				}
			}
		}
		if got := searchGems(h, wire.SearchGemsParams{Query: dogWord, Mode: memory.Vector}); h.Status().Stats.Model != model || got[0] != dog {
			t.Errorf("%s found %v", model, got)
		}
		if got := searchSources(h, dogWord, memory.Vector); len(got) != 2 || got[0].Title != "Walks" {
			t.Errorf("%s found %v", model, got)
		}
	}
	h.Run("model", "download")
	check(embed.DefaultModel, "dog")
	h.Run("model", "use", embed.MultilingualModel)
	check(embed.MultilingualModel, "Hund")
	h.Restart()
	if stats := h.Status().Stats; stats.PendingJobs+stats.PendingChunks != 0 {
		t.Errorf("a restart embeds again: %+v", stats)
	}
	h.Run("model", "use", embed.DefaultModel)
	check(embed.DefaultModel, "dog")
}

func TestAModelFromTheUsersFolder(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, cacheWithoutModel(t)...)
	empty := t.TempDir()
	if _, stderr, err := h.Try("model", "use", embed.DefaultModel, "--folder", empty); err == nil || !strings.Contains(stderr, empty) {
		t.Errorf("an empty folder: %q, %v", stderr, err)
	}
	if _, stderr, err := h.Try("model", "use", "gpt"); err == nil || !strings.Contains(stderr, embed.DefaultModel) {
		t.Errorf("an unknown model: %q, %v", stderr, err)
	}
	if settings := hosttest.Call(h, wire.GetSettings, wire.None{}).Settings; settings.ModelFolder != "" || settings.Model != embed.DefaultModel {
		t.Errorf("a refused choice was saved: %+v", settings)
	}
	spec, _ := embed.Find(embed.DefaultModel)
	folder, err := spec.Dir()
	h.Must(err)
	h.Run("model", "use", embed.DefaultModel, "--folder", folder)
	if h.Restart(); h.Status().Model.State != memory.ModelReady {
		t.Errorf("got %+v", h.Status().Model)
	}
}
