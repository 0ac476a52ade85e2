package main

import (
	"context"
	"fmt"
	"time"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

func enrich(library *throwaway.Library) func(string) error {
	return func(prompt string) error {
		_, err := throwaway.Call(library, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt})
		return err
	}
}

func (b bench) gems(library *throwaway.Library) error {
	bare, err := b.timePrompts(func(prompt string) error {
		_, err := b.model.Embed(context.Background(), []string{prompt})
		return err
	})
	if err != nil {
		return err
	}
	report("Embedding one prompt, bare model", bare)

	for _, size := range []int{1000, 10_000} {
		status, err := b.growTo(library, size)
		if err != nil {
			return err
		}
		// A new daemon shows the cost of starting and of answering, without that of loading.
		if _, err := client.Stop(library.Home); err != nil {
			return err
		}
		start := time.Now()
		if err := enrich(library)(b.prompts[0]); err != nil {
			return err
		}
		report(fmt.Sprintf("Daemon start to first reply, %d gems", status.Stats.Gems), time.Since(start).Round(time.Millisecond))
		times, err := b.timePrompts(enrich(library))
		if err == nil {
			status, err = library.Settle()
		}
		if err != nil {
			return err
		}
		report(fmt.Sprintf("enrich-prompt, %d gems", status.Stats.Gems), times,
			fmt.Sprintf("(%.1f times one embedding);", times.percentile(50)/bare.percentile(50)), memoryOf(status))
	}
	return nil
}

// growTo adds facts, numbered once the examples run out, until there are size gems.
func (b bench) growTo(library *throwaway.Library, size int) (wire.StatusReply, error) {
	for next := 0; ; {
		status, err := library.Settle()
		if err != nil || status.Stats.Gems >= size {
			return status, err
		}
		var facts []memory.Fact
		for range size - status.Stats.Gems {
			value := b.facts[next%len(b.facts)]
			if next >= len(b.facts) {
				value = fmt.Sprintf("%s since %d", value, 2000+next/len(b.facts))
			}
			facts, next = append(facts, memory.Fact{Value: value}), next+1
		}
		if _, err := throwaway.Call(library, wire.AddGems, wire.AddGemsParams{Gems: facts}); err != nil {
			return status, err
		}
	}
}
