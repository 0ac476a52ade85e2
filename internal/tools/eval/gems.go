package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

const (
	ours = "backstory"
	// A plain search is allowed as many results as we add on average, within these bounds.
	minPlainResults, maxPlainResults = 5, 8
)

var plainModes = []memory.SearchMode{memory.Keyword, memory.Vector, memory.Hybrid}

type person struct {
	Gems  []string
	Cases []gemCase
}

type gemCase struct {
	Prompt                  string
	History, Expect, Forbid []string
}

// gemRun holds ids: the labels of one case, and what each method chose.
type gemRun struct {
	expect, forbid []string
	chosen         map[string][]string
	took           time.Duration
}

func scoreGems(library *throwaway.Library, folder, set string) error {
	people, err := readRows[person](set)
	if err != nil {
		return err
	}
	lines, err := os.ReadFile(filepath.Join(folder, "filler.txt"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	filler, err := library.AddGems(strings.FieldsFunc(string(lines), func(r rune) bool { return r == '\n' }))
	if err != nil {
		return err
	}
	var runs []gemRun
	for _, p := range people {
		ids, err := library.AddGems(p.Gems)
		if err != nil {
			return err
		}
		for _, c := range p.Cases {
			run, err := runCase(library, c, ids)
			if err != nil {
				return err
			}
			runs = append(runs, run)
		}
		for _, id := range slices.Compact(slices.Sorted(maps.Values(ids))) {
			if slices.Contains(slices.Collect(maps.Values(filler)), id) {
				continue
			}
			if _, err := throwaway.Call(library, wire.DeleteGem, wire.GemParams{ID: id}); err != nil {
				return err
			}
		}
	}
	if len(runs) == 0 {
		return errors.New("the set has no cases")
	}
	reportGems(runs)
	return nil
}

func runCase(library *throwaway.Library, c gemCase, ids map[string]string) (gemRun, error) {
	run := gemRun{chosen: map[string][]string{}}
	for _, value := range c.Expect {
		run.expect = append(run.expect, ids[value])
	}
	for _, value := range c.Forbid {
		run.forbid = append(run.forbid, ids[value])
	}
	start := time.Now()
	enriched, err := throwaway.Call(library, wire.EnrichPrompt, wire.EnrichParams{Prompt: c.Prompt, History: c.History})
	if err != nil {
		return run, err
	}
	run.took = time.Since(start)
	for _, gem := range enriched.Gems {
		run.chosen[ours] = append(run.chosen[ours], gem.ID)
	}
	for _, mode := range plainModes {
		found, err := throwaway.Call(library, wire.SearchGems, wire.SearchGemsParams{Query: c.Prompt, Mode: mode, Limit: maxPlainResults})
		if err != nil {
			return run, err
		}
		for _, gem := range found.Results {
			run.chosen[string(mode)] = append(run.chosen[string(mode)], gem.ID)
		}
	}
	return run, nil
}

func reportGems(runs []gemRun) {
	fmt.Printf("  %-10s %7s %7s %7s %7s\n", "", "recall", "leaked", "silent", "added")
	added := reportMethod(runs, ours, maxPlainResults)
	for _, mode := range plainModes {
		reportMethod(runs, string(mode), max(minPlainResults, int(math.Round(added))))
	}
	slices.SortFunc(runs, func(a, b gemRun) int { return int(a.took - b.took) })
	fmt.Printf("  %d cases, median %.1f ms\n", len(runs), runs[len(runs)/2].took.Seconds()*1000)
}

// reportMethod prints one row, and returns the mean number of gems added.
func reportMethod(runs []gemRun, method string, limit int) float64 {
	var recall, leaked, silent, added mean
	for _, run := range runs {
		chosen := run.chosen[method][:min(limit, len(run.chosen[method]))]
		if len(run.expect) > 0 {
			recall.add(float64(among(chosen, run.expect)) / float64(len(run.expect)))
			added.add(float64(len(chosen)))
		} else {
			silent.addIf(len(chosen) == 0)
		}
		if len(run.forbid) > 0 {
			leaked.addIf(among(chosen, run.forbid) > 0)
		}
	}
	fmt.Printf("  %-10s %7s %7s %7s %7s\n", method, recall, leaked, silent, added)
	return added.value()
}

// among counts the labelled ids that were chosen.
func among(chosen, labelled []string) (count int) {
	for _, id := range labelled {
		if slices.Contains(chosen, id) {
			count++
		}
	}
	return count
}
