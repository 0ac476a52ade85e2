// Command eval scores a built host on a folder of evaluation sets, through real
// frames. docs/measurements.md describes the folder and each figure.
package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"backstory/internal/tools/throwaway"
)

// scorers are named for the folder that holds their sets.
var scorers = []struct {
	kind  string
	score func(library *throwaway.Library, folder, set string) error
}{{"gems", scoreGems}, {"sources", scoreSources}, {"pages", scorePages}}

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: eval BINARY FOLDER [KIND or SET...]")
	}
	binary, folder, only := os.Args[1], os.Args[2], os.Args[3:]
	scored := 0
	for _, scorer := range scorers {
		sets, _ := filepath.Glob(filepath.Join(folder, scorer.kind, "*.jsonl*"))
		for _, set := range sets {
			if len(only) > 0 && !slices.Contains(only, scorer.kind) && !slices.Contains(only, nameOf(set)) {
				continue
			}
			fmt.Printf("\n%s/%s\n", scorer.kind, nameOf(set))
			if err := throwaway.With(binary, func(l *throwaway.Library) error { return scorer.score(l, folder, set) }); err != nil {
				log.Fatalf("%s: %v", set, err)
			}
			scored++
		}
	}
	if scored == 0 {
		log.Fatalf("%s has no such sets under gems/, sources/ or pages/", folder)
	}
}

func nameOf(set string) string {
	name, _, _ := strings.Cut(filepath.Base(set), ".")
	return name
}

// readRows reads a file of JSON lines, which may be gzipped.
func readRows[Row any](path string) (rows []Row, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var lines io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if lines, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var row Row
		if err := decoder.Decode(&row); err != nil {
			return nil, fmt.Errorf("row %d of %s: %w", len(rows)+1, path, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// mean is a running average, which prints as "-" while it has nothing.
type mean struct{ sum, count float64 }

func (m *mean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m *mean) addIf(holds bool) {
	if m.add(0); holds {
		m.sum++
	}
}

func (m mean) value() float64 { return m.sum / max(m.count, 1) }

func (m mean) String() string {
	if m.count == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f", m.value())
}
