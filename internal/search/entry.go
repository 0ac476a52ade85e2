package search

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/vector"
)

// Entry is a gem with what was derived from it. Once in Gems it never changes.
type Entry struct {
	memory.Gem
	// Vector is zero until the gem is embedded.
	Vector vector.Vector
	Facets []memory.Facet
}

func (e *Entry) id() string { return e.ID }

// Doc is the gem as the keyword index holds it. Only the user's own collections
// are searchable, since an automatic one would match by accident.
func (e *Entry) Doc() keyword.Doc {
	text := e.Value
	if !e.AutoCollections {
		text += "\n" + strings.Join(e.Collections, "\n")
	}
	digest := fnv.New64a()
	digest.Write([]byte(text))
	return keyword.Doc{ID: fmt.Sprintf("%s:%x", e.ID, digest.Sum64()), Text: text}
}

// Likeness says how alike two gems are, up to 1: by vector, or by shared words
// when one has none.
func Likeness(a, b *Entry) float64 {
	if !a.Vector.IsZero() && !b.Vector.IsZero() {
		return float64(vector.Cosine(a.Vector, b.Vector))
	}
	return sharedTerms(keyword.QueryTerms(a.Value), keyword.QueryTerms(b.Value))
}

// sharedTerms is the Jaccard index of two sets of terms.
func sharedTerms(a, b []string) float64 {
	shared := 0
	for _, term := range a {
		if slices.Contains(b, term) {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}
