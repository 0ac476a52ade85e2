package enrich_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"backstory/internal/enrich"
	"backstory/internal/search"
)

// person is one line of a model-written set in testdata/eval/gems.
type person struct {
	Gems  []string
	Cases []struct {
		Prompt                  string
		History, Expect, Forbid []string
	}
}

func readPeople(tb testing.TB) []person {
	tb.Helper()
	names, err := filepath.Glob("../../testdata/eval/gems/*.jsonl")
	if err != nil || names == nil {
		tb.Fatal("no sets:", err)
	}
	var people []person
	for _, name := range names {
		file, err := os.Open(name)
		if err != nil {
			tb.Fatal(err)
		}
		defer file.Close()
		for lines := json.NewDecoder(file); lines.More(); {
			var p person
			if err := lines.Decode(&p); err != nil {
				tb.Fatal(name, err)
			}
			people = append(people, p)
		}
	}
	return people
}

// share is a running mean.
type share struct{ sum, count float64 }

func (s *share) add(part, whole int) { s.sum, s.count = s.sum+float64(part)/float64(whole), s.count+1 }
func (s *share) mean() float64       { return s.sum / s.count }

func TestRegressionSet(t *testing.T) {
	var recall, leaked, noisy, added share
	for _, p := range readPeople(t) {
		l := withModel(t, p.Gems...)
		for _, c := range p.Cases {
			got := l.values(c.Prompt, c.History...)
			among := func(values []string) int {
				return len(slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !slices.Contains(got, value) }))
			}
			if len(c.Expect) == 0 {
				noisy.add(min(1, len(got)), 1)
			} else {
				recall.add(among(c.Expect), len(c.Expect))
				added.add(len(got), 1)
			}
			if len(c.Forbid) > 0 {
				leaked.add(min(1, among(c.Forbid)), 1)
			}
		}
	}
	figures := fmt.Sprintf("recall %.3f, leaked %.3f, silent %.3f, mean added %.1f", recall.mean(), leaked.mean(), 1-noisy.mean(), added.mean())
	t.Log(figures)
	if recall.mean() < 0.85 || leaked.mean() > 0.05 || noisy.mean() > 0.08 || added.mean() > 3.5 {
		t.Error("worse than before:", figures)
	}
}

func BenchmarkChoose(b *testing.B) {
	people := readPeople(b)
	var prompts []string
	for _, p := range people {
		for _, c := range p.Cases {
			if len(c.Expect) > 0 {
				prompts = append(prompts, c.Prompt)
			}
		}
	}
	for _, size := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(size, "gems"), func(b *testing.B) {
			l := withModel(b)
			var entries []*search.Entry
			for _, value := range slices.Concat(unrelated, people[0].Gems) {
				entries = append(entries, l.entry(value))
			}
			for distinct := len(entries); len(entries) < size; {
				twin := *entries[len(entries)%distinct]
				twin.ID = fmt.Sprint(len(entries))
				entries = append(entries, &twin)
			}
			l.put(entries...)
			for i := 0; b.Loop(); i++ {
				if _, _, err := enrich.Choose(b.Context(), enrich.Request{Prompt: prompts[i%len(prompts)]}, l.Engine); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
