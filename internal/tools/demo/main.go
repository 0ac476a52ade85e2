// Command demo loads a sample person into a throwaway library, and prints what
// Backstory makes of a few prompts.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

//go:embed gems.txt
var sample string

var prompts = []string{"Find a healthy post-workout breakfast", "Recommend a coffee place", "Why is the sky blue?"}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: demo BINARY")
	}
	if err := throwaway.With(os.Args[1], run); err != nil {
		log.Fatal(err)
	}
}

func run(library *throwaway.Library) error {
	ids, err := library.AddGems(strings.Split(strings.TrimSpace(sample), "\n"))
	if err != nil {
		return err
	}
	fmt.Printf("\nSaved %d sample gems, without labels, in a throwaway library.\n", len(ids))
	for _, prompt := range prompts {
		start := time.Now()
		enriched, err := throwaway.Call(library, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt})
		if err != nil {
			return err
		}
		fmt.Printf("\n--- %d gems added in %d ms, with %d language-model calls ---\n\n%s\n",
			len(enriched.Gems), time.Since(start).Milliseconds(), enriched.Trace.AICalls, enriched.Prompt)
	}
	return nil
}
