package library

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"backstory/internal/embed"
	"backstory/internal/memory"
	"backstory/internal/platform"
)

func TestAModelAtRestComesBackUnlessItsFilesHaveGone(t *testing.T) {
	l, err := Open(platform.Home{Dir: t.TempDir(), SelfContained: true})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	spec, _ := embed.Find(embed.DefaultModel)
	cached, _ := spec.Dir()
	folder := filepath.Join(t.TempDir(), "model")
	if err := os.CopyFS(folder, os.DirFS(cached)); err != nil {
		t.Fatal(err)
	}
	err = l.UpdateSettings(func(settings *memory.Settings) error {
		settings.ModelFolder = folder
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := l.AddGem(t.Context(), memory.GemFields{Value: new("I have a golden retriever")}); err != nil {
		t.Fatal(err)
	}
	finds := func(word string) bool {
		found, err := l.SearchGems(t.Context(), Query{Text: word}, memory.GemFilters{}, "")
		return err == nil && len(found) == 1
	}
	rest := func() {
		for l.Rest(); !l.resting; {
			l.Rest()
		}
	}

	rest()
	if stats := l.Stats(); !l.resting || stats.Model != spec.ID {
		t.Errorf("the counts woke the model, or lack it: %+v", stats)
	}
	var searches sync.WaitGroup
	for range 4 {
		searches.Go(func() {
			if !finds("dog") {
				t.Error("a search by meaning failed after a rest")
			}
		})
	}
	searches.Wait()

	rest()
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	if !finds("retriever") || finds("dog") || l.ModelStatus().State != memory.ModelMissing {
		t.Errorf("without its files the model is %+v", l.ModelStatus())
	}
}
