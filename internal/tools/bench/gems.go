package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

// betweenPrompts lets indexing resume, so that each prompt has to overtake it.
const betweenPrompts = 30 * time.Millisecond

// examples returns the planner's examples of gems or of prompts, in a seeded order.
func examples(kind string) (lines []string) {
	files, _ := filepath.Glob("internal/planner/examples/" + kind + "/*.txt")
	for _, file := range files {
		content, _ := os.ReadFile(file)
		for line := range strings.Lines(string(content)) {
			if text, _, _ := strings.Cut(strings.TrimSpace(line), " +"); text != "" && text[0] != '#' {
				lines = append(lines, text)
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

func enrich(library *throwaway.Library) func(string) error {
	return func(prompt string) error {
		_, err := throwaway.Call(library, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt})
		return err
	}
}

func (b *bench) gems() error {
	return throwaway.With(b.binary, func(small *throwaway.Library) error {
		return throwaway.With(b.binary, func(large *throwaway.Library) error {
			if err := cmp.Or(growTo(small, 1000), growTo(large, 10_000)); err != nil {
				return err
			}
			prompts := examples("prompts")[:timedQueries]
			return cmp.Or(timeEnriching(small, large, prompts), b.timeWhileIndexing(small, prompts))
		})
	})
}

func timeEnriching(small, large *throwaway.Library, prompts []string) error {
	libraries, times := []*throwaway.Library{small, large}, make([]timings, 2)
	for some := range slices.Chunk(prompts, turn) {
		for i, library := range libraries {
			if err := times[i].timeEach(some, 0, enrich(library)); err != nil {
				return err
			}
		}
	}
	for i, library := range libraries {
		status, err := library.Settle()
		if err != nil {
			return err
		}
		report(fmt.Sprintf("enrich-prompt, %d gems", status.Stats.Gems), "%v; %s", times[i], memoryOf(status.PID))
	}
	report("10,000 gems over 1,000", "%.2f times", times[1].median()/times[0].median())
	return nil
}

func (b *bench) timeWhileIndexing(library *throwaway.Library, prompts []string) error {
	var idle, busy timings
	if err := idle.timeEach(prompts, betweenPrompts, enrich(library)); err != nil {
		return err
	}
	for i, chunks := 0, 0; chunks < 6000; i++ {
		saved, err := index(library, addressOf(i), b.pages[i])
		if chunks += saved.Chunks; err != nil {
			return err
		}
	}
	if err := busy.timeEach(prompts, betweenPrompts, enrich(library)); err != nil {
		return err
	}
	if status, err := throwaway.Call(library, wire.GetStatus, wire.None{}); err != nil || status.Stats.PendingJobs == 0 {
		return cmp.Or(err, errors.New("indexing ended before the prompts did"))
	}
	report("With pauses, when idle", "%v", idle)
	report("With pauses, while indexing", "%v; p95 %.2f times", busy, busy.percentile(95)/idle.percentile(95))
	return nil
}

// growTo adds facts, numbered once the examples run out, until there are size gems.
func growTo(library *throwaway.Library, size int) error {
	values := examples("gems")
	if len(values) == 0 {
		return errors.New("run this from the project's root")
	}
	for next := 0; ; {
		status, err := library.Settle()
		if err != nil || status.Stats.Gems >= size {
			return err
		}
		var facts []memory.Fact
		for range size - status.Stats.Gems {
			value := values[next%len(values)]
			if next >= len(values) {
				value = fmt.Sprintf("%s since %d", value, 2000+next/len(values))
			}
			facts, next = append(facts, memory.Fact{Value: value}), next+1
		}
		if _, err := throwaway.Call(library, wire.AddGems, wire.AddGemsParams{Gems: facts}); err != nil {
			return err
		}
	}
}
