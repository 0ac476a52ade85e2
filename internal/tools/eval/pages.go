package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"backstory/internal/tools/throwaway"
	"backstory/internal/wire"
)

const shingleWords = 4

type page struct{ URL, HTML, Text string }

// scorePages gives the F1 of mean precision and mean recall over shingles.
func scorePages(library *throwaway.Library, _, set string) error {
	pages, err := readRows[page](set)
	if err != nil {
		return err
	}
	var precision, recall mean
	refused := 0
	for _, p := range pages {
		var source wire.SourceReply
		saved, err := throwaway.Call(library, wire.IndexSource, wire.IndexParams{URL: p.URL, HTML: &p.HTML})
		if _, isRefusal := errors.AsType[*wire.Failure](err); isRefusal {
			refused++
		} else if source, err = throwaway.Call(library, wire.GetSource, wire.SourceParams{ContextID: saved.ContextID}); err != nil {
			return err
		}
		got, gotTotal := shingles(source.Text)
		want, wantTotal := shingles(p.Text)
		shared := 0.0
		for shingle, count := range got {
			shared += min(count, want[shingle])
		}
		if gotTotal > 0 {
			precision.add(shared / gotTotal)
		}
		if wantTotal > 0 {
			recall.add(shared / wantTotal)
		}
	}
	p, r := precision.value(), recall.value()
	fmt.Printf("  %d pages, %d refused: F1 %.3f (precision %s, recall %s)\n", len(pages), refused, 2*p*r/max(p+r, 1e-9), precision, recall)
	return nil
}

var word = regexp.MustCompile(`[\pL\pN_]+`)

func shingles(text string) (counts map[string]float64, total float64) {
	counts = map[string]float64{}
	words := word.FindAllString(text, -1)
	for i := 0; i < len(words) && (i == 0 || i+shingleWords <= len(words)); i++ {
		counts[strings.Join(words[i:min(i+shingleWords, len(words))], " ")]++
		total++
	}
	return counts, total
}
