package main

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"backstory/internal/embed"
	"backstory/internal/keyword"
	"backstory/internal/planner/head"
)

const (
	// tellingWord is the probability from which a word alone points to a class.
	tellingWord = 0.5
	// sentenceFeatures is about how many other features a word stands among.
	sentenceFeatures = 15
)

// addVocabulary teaches the heads that read words alone many more words than
// the examples have: the default model's heads label that model's vocabulary,
// and each telling word becomes an example.
func (c *course) addVocabulary(ctx context.Context, examples corpus) error {
	spec := embed.Specs()[0]
	teachers, err := prepare(ctx, spec, examples)
	if err != nil {
		return err
	}
	words, err := vocabulary(spec)
	if err != nil {
		return err
	}
	vectors, err := embedAll(ctx, spec, words)
	if err != nil {
		return err
	}
	c.facet.learnWords(teachers.facet.fit(), words, vectors)
	c.kind.learnWords(teachers.kind.fit(), words, vectors)
	return nil
}

func (t *task) learnWords(teacher *head.Head, words []string, vectors [][]float32) {
	for i, word := range words {
		probabilities := teacher.Predict(head.Input{Vector: vectors[i]})
		if top := slices.Max(probabilities); top >= tellingWord {
			t.examples = append(t.examples, head.Example{
				Input:   head.Input{Features: keyword.QueryTerms(word)},
				Classes: []string{teacher.Classes[slices.Index(probabilities, top)]},
				Padding: sentenceFeatures,
			})
		}
	}
}

// vocabulary returns the whole English words of a WordPiece tokenizer.
func vocabulary(spec embed.Spec) ([]string, error) {
	dir, err := spec.Dir()
	if err != nil {
		return nil, err
	}
	file, err := os.ReadFile(filepath.Join(dir, path.Base(spec.Tokenizer.Path)))
	if err != nil {
		return nil, err
	}
	var tokenizer struct {
		Model struct{ Vocab map[string]int }
	}
	if err := json.Unmarshal(file, &tokenizer); err != nil {
		return nil, err
	}
	whole := regexp.MustCompile(`^[a-z]{3,}$`)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(tokenizer.Model.Vocab)), func(word string) bool { return !whole.MatchString(word) }), nil
}
