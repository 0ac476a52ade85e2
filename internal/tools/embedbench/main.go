// Embedbench times package embed beside Python's onnxruntime, on the same model
// file with the same threads, and reports the memory that the model takes. It
// needs python3, and makes its own virtual environment in the cache.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"time"

	"backstory/internal/embed"
	"backstory/internal/hosttest"
)

// A workload is given to Go in the largest of its batch sizes, and to Python in
// each of them. Python's best counts.
type workload struct {
	name          string
	texts, tokens int
	batches       []int
}

var workloads = []workload{
	{"prompts, one at a time", 100, 12, []int{1}},
	{"short texts, in bulk", 128, 12, []int{1, 8, 32}},
	{"chunks, in bulk", 16, 200, []int{1, 4, 16}},
}

func main() {
	id := flag.String("model", embed.DefaultModel, "the model's `id`")
	threads := flag.Int("threads", min(runtime.GOMAXPROCS(0), 2), "threads on each side")
	rounds := flag.Int("rounds", 21, "timings to take the median of")
	flag.Parse()
	if err := run(*id, max(*threads, 1), max(*rounds, 1)); err != nil {
		fmt.Fprintln(os.Stderr, "embedbench:", err)
		os.Exit(1)
	}
}

func run(id string, threads, rounds int) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	spec, ok := embed.Find(id)
	if !ok {
		return fmt.Errorf("no model is called %q", id)
	}
	if err := embed.Fetch(ctx, spec, nil); err != nil {
		return err
	}
	start := time.Now()
	model, err := embed.Open(spec, embed.Options{Threads: threads})
	if err != nil {
		return err
	}
	defer model.Close()
	fmt.Printf("%s on %s, %d threads; opened in %d ms\n\n", id, embed.Backend, threads, time.Since(start).Milliseconds())
	loaded := resident("VmRSS")

	python, err := startReference(ctx, spec, threads)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, python.close()) }()
	fmt.Println("| Workload | Tokens | Go, ms per text | Python, ms per text | Python's best batch | Go's speed, Python = 1 | Lowest cosine |")
	fmt.Println("|---|---|---|---|---|---|---|")
	for _, w := range workloads {
		if err := w.compare(ctx, model, python, rounds); err != nil {
			return err
		}
	}

	worked := resident("VmRSS")
	if err := model.Close(); err != nil {
		return err
	}
	fmt.Printf("\nResident: %s loaded, %s after the work, %s closed; peak %s\n", loaded, worked, resident("VmRSS"), resident("VmHWM"))
	return nil
}

// compare prints one row. The sides take turns, so that both meet the same load.
func (w workload) compare(ctx context.Context, model *embed.Model, python *reference, rounds int) error {
	texts := makeTexts(model, w.texts, w.tokens)
	var ours []time.Duration
	theirs := map[int][]time.Duration{}
	lowest := 1.0 // between the two sides' vectors of single texts
	for range rounds {
		start := time.Now()
		vectors, err := w.embed(ctx, model, texts)
		if err != nil {
			return err
		}
		ours = append(ours, time.Since(start))
		for _, batch := range w.batches {
			references, took, err := python.embed(texts, batch)
			if err != nil {
				return err
			}
			theirs[batch] = append(theirs[batch], took)
			if batch == 1 {
				lowest = min(lowest, lowestCosine(vectors, references))
			}
		}
	}
	perText := func(times []time.Duration) float64 {
		slices.Sort(times)
		return times[len(times)/2].Seconds() * 1000 / float64(len(texts))
	}
	best := w.batches[0]
	for _, batch := range w.batches {
		if perText(theirs[batch]) < perText(theirs[best]) {
			best = batch
		}
	}
	goTime, pythonTime := perText(ours), perText(theirs[best])
	fmt.Printf("| %s | %d | %.2f | %.2f | %d | %.2f | %.5f |\n", w.name, w.tokens, goTime, pythonTime, best, pythonTime/goTime, lowest)
	return nil
}

func (w workload) embed(ctx context.Context, model *embed.Model, texts []string) ([][]float32, error) {
	var all [][]float32
	for batch := range slices.Chunk(texts, slices.Max(w.batches)) {
		vectors, err := model.Embed(ctx, batch)
		if err != nil {
			return nil, err
		}
		all = append(all, vectors...)
	}
	return all, nil
}

// lowestCosine compares unit vectors pair by pair.
func lowestCosine(a, b [][]float32) float64 {
	lowest := 1.0
	for i := range a {
		var cosine float64
		for j := range a[i] {
			cosine += float64(a[i][j]) * float64(b[i][j])
		}
		lowest = min(lowest, cosine)
	}
	return lowest
}

func resident(figure string) string {
	return fmt.Sprintf("%d MB", hosttest.Megabytes(os.Getpid(), figure))
}
