// Package topic owns the categories of sources, and chooses one from a source's
// opening text: by its embedding, or by its words until there is one.
package topic

import (
	"context"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"backstory/internal/keyword"
	"backstory/internal/vector"
)

// Other is the category of a source that resembles none.
const Other = "Other"

// minCosine is the likeness to a category's two nearest subjects below
// which it is a guess.
const minCosine = 0.08

//go:embed categories.txt
var table string

type category struct {
	name     string
	subjects []string
}

func categories() []category {
	var all []category
	for line := range strings.Lines(table) {
		if name, subjects, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && !strings.HasPrefix(line, "#") {
			all = append(all, category{name, strings.Split(subjects, "; ")})
		}
	}
	return all
}

// Names lists the categories, ending with Other.
func Names() []string {
	var names []string
	for _, c := range categories() {
		names = append(names, c.name)
	}
	return append(names, Other)
}

// categoriesByTerm lists the categories that use each term.
var categoriesByTerm = sync.OnceValue(func() map[string][]string {
	byTerm := map[string][]string{}
	for _, c := range categories() {
		for _, term := range keyword.QueryTerms(c.name + " " + strings.Join(c.subjects, " ")) {
			byTerm[term] = append(byTerm[term], c.name)
		}
	}
	return byTerm
})

// ByWords returns the category that shares most words with a text.
func ByWords(text string) string {
	scores, best := map[string]float64{Other: 1}, Other
	for _, term := range keyword.QueryTerms(text) {
		names := categoriesByTerm()[term]
		for _, name := range names {
			if scores[name] += 1 / float64(len(names)); scores[name] > scores[best] {
				best = name
			}
		}
	}
	return best
}

// Classifier holds the categories in one model's vector space.
type Classifier struct {
	names    []string
	subjects [][]vector.Vector
}

// NewClassifier embeds the categories' subjects.
func NewClassifier(ctx context.Context, embed func(context.Context, []string) ([][]float32, error)) (*Classifier, error) {
	classifier := &Classifier{}
	for _, c := range categories() {
		embeddings, err := embed(ctx, c.subjects)
		if err != nil {
			return nil, err
		}
		var subjects []vector.Vector
		for _, embedding := range embeddings {
			subjects = append(subjects, vector.Quantize(embedding))
		}
		classifier.names, classifier.subjects = append(classifier.names, c.name), append(classifier.subjects, subjects)
	}
	return classifier, nil
}

// Classify returns the category nearest to a text's vector.
func (c *Classifier) Classify(text vector.Vector) string {
	best, bestCosine := Other, float32(minCosine)
	for i, subjects := range c.subjects {
		cosines := make([]float32, len(subjects))
		for j, subject := range subjects {
			cosines[j] = vector.Cosine(text, subject)
		}
		slices.Sort(cosines)
		if cosine := (2*cosines[len(cosines)-1] + cosines[len(cosines)-2]) / 3; cosine > bestCosine {
			best, bestCosine = c.names[i], cosine
		}
	}
	return best
}
