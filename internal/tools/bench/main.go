// Command bench times a built host through real frames, with encryption on,
// beside its peers. It runs on Debian, from the project's root, and keeps what
// it downloads and generates in the cache.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"backstory/internal/embed"
	"backstory/internal/platform"
)

// threads is what each peer may use. The host gets no more: see the Makefile.
const threads = 2

// bench holds what the stages share.
type bench struct {
	binary, cache string
	spec          embed.Spec
	pages         []page
	python        *python
	// realHybrid is the median of hybrid search at realChunks, once that is known.
	realHybrid float64
}

var stages = []struct {
	name string
	run  func(*bench) error
}{
	{"search-10k", func(b *bench) error { return b.search(10_000) }},
	{"search-100k", func(b *bench) error { return b.search(realChunks) }},
	{"search-1m", func(b *bench) error { return b.search(1_000_000) }},
	{"gems", (*bench).gems}, {"indexing", (*bench).indexing},
	{"embedding", (*bench).embedding}, {"sizes", (*bench).sizes},
}

func main() {
	log.SetFlags(0)
	spec, _ := embed.Find(embed.DefaultModel)
	var err error
	switch {
	case len(os.Args) < 2:
		log.Fatal("usage: bench BINARY [STAGE...]")
	case os.Args[1] == loadModelArg:
		err = printLoadTime(spec)
	default:
		err = (&bench{binary: os.Args[1], spec: spec}).run(os.Args[2:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(wanted []string) error {
	var names []string
	for _, stage := range stages {
		names = append(names, stage.name)
	}
	if at := slices.IndexFunc(wanted, func(name string) bool { return !slices.Contains(names, name) }); at >= 0 {
		return fmt.Errorf("there is no stage %q: choose from %v", wanted[at], names)
	}
	cache, err := platform.CacheDir()
	if err != nil {
		return err
	}
	b.cache = filepath.Join(cache, "bench")
	if b.pages, err = loadPages(filepath.Join(b.cache, "corpus")); err != nil {
		return err
	}
	if b.python, err = b.startPython(); err != nil {
		return fmt.Errorf("set up Python (3.11 or later, with venv): %w", err)
	}
	defer b.python.close()
	for _, stage := range stages {
		if len(wanted) == 0 || slices.Contains(wanted, stage.name) {
			fmt.Printf("\n# %s\n", stage.name)
			if err := stage.run(b); err != nil {
				return fmt.Errorf("%s: %w", stage.name, err)
			}
		}
	}
	return nil
}
