// Command bench times a built host through real frames, with encryption on. Its
// texts are made from the planner's examples, so it runs from the project's root.
package main

import (
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"backstory/internal/embed"
	"backstory/internal/hosttest"
	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

// bench holds the bare model to compare with, and seeded material.
type bench struct {
	model          *embed.Model
	facts, prompts []string
	random         *rand.Rand
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: bench BINARY")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(binary string) error {
	spec, _ := embed.Find(embed.DefaultModel)
	model, err := embed.Open(spec, embed.Options{})
	if err != nil {
		return err
	}
	defer model.Close()
	b := bench{model: model, random: rand.New(rand.NewPCG(1, 1))}
	if b.facts, b.prompts = b.examples("gems"), b.examples("prompts"); len(b.facts) == 0 {
		return errors.New("run this from the project's root")
	}
	return errors.Join(throwaway.With(binary, b.gems), throwaway.With(binary, b.sources), throwaway.With(binary, b.proportion))
}

func (b bench) examples(kind string) (lines []string) {
	files, _ := filepath.Glob("internal/planner/examples/" + kind + "/*.txt")
	for _, file := range files {
		content, _ := os.ReadFile(file)
		for line := range strings.Lines(string(content)) {
			if text, _, _ := strings.Cut(strings.TrimSpace(line), " +"); text != "" && text[0] != '#' {
				lines = append(lines, text)
			}
		}
	}
	b.random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return lines
}

// timings are the times of one request, made many times over.
type timings []time.Duration

// timePrompts makes a request for each of 300 prompts.
func (b bench) timePrompts(request func(prompt string) error) (timings, error) {
	var all timings
	for _, prompt := range b.prompts[:300] {
		start := time.Now()
		if err := request(prompt); err != nil {
			return nil, err
		}
		all = append(all, time.Since(start))
	}
	slices.Sort(all)
	return all, nil
}

func (t timings) percentile(p int) float64 { return t[len(t)*p/100].Seconds() * 1000 }

func (t timings) String() string {
	return fmt.Sprintf("median %.1f ms, p95 %.1f ms", t.percentile(50), t.percentile(95))
}

func memoryOf(status wire.StatusReply) string {
	return fmt.Sprintf("%d MB resident, peak %d MB", hosttest.Megabytes(status.PID, "VmRSS"), hosttest.Megabytes(status.PID, "VmHWM"))
}

func report(what string, figures ...any) { fmt.Printf("%-44s %s", what, fmt.Sprintln(figures...)) }
