package main

import (
	"fmt"
	"math"
	"slices"

	"backstory/internal/planner"
	"backstory/internal/planner/head"
)

// task is what one head learns.
type task struct {
	name     string
	examples []head.Example
	training head.Training
}

// course holds the task of each head.
type course struct{ facet, form, kind task }

func newCourse(gems, prompts []head.Example) course {
	var forms, kinds []head.Example
	for _, prompt := range prompts {
		if planner.IsPersonal(prompt.Classes[0]) {
			kinds = append(kinds, prompt)
			prompt.Classes = []string{head.Personal}
		}
		forms = append(forms, prompt)
	}
	topic := head.Training{Runs: 4, Epochs: 20, DenseRate: 1.8, WordRate: 0.3, Wordless: 0.3, Dropout: 0.3, Noise: 0.7}
	// Whether a request is personal shows more in its wording than in its topic.
	form := head.Training{Runs: 4, Epochs: 20, DenseRate: 0.6, WordRate: 0.9, Wordless: 0.15, Dropout: 0.3, Noise: 0.7}
	if gems[0].Vector == nil {
		topic.WordRate = 2
	}
	return course{task{"facet", gems, topic}, task{"form", forms, form}, task{"kind", kinds, topic}}
}

func (t task) fit() *head.Head { return head.Train(t.examples, t.training) }

func (c course) fit() *head.Set {
	set := &head.Set{Facet: c.facet.fit(), Form: c.form.fit(), Kind: c.kind.fit()}
	if set.Facet.Dims() > 0 {
		set.Unrelated, set.Related = cosineRange(c.facet.examples, c.form.examples)
	}
	return set
}

// cosineRange measures how a model spreads cosines. Most pairs of a prompt and
// a gem are unrelated, and about one in a thousand shares a subject.
func cosineRange(gems, prompts []head.Example) (unrelated, related float64) {
	const stride = 5
	var cosines []float64
	for p, prompt := range prompts {
		for g := p % stride; g < len(gems); g += stride {
			var sum float32
			for i, x := range prompt.Vector {
				sum += x * gems[g].Vector[i]
			}
			cosines = append(cosines, float64(sum))
		}
	}
	slices.Sort(cosines)
	return cosines[len(cosines)*3/4], cosines[len(cosines)*999/1000]
}

// check trains on four fifths of the examples, and scores on the rest.
func (t task) check() string {
	var seen, held []head.Example
	for i, example := range t.examples {
		if i%5 == 2 {
			held = append(held, example)
		} else {
			seen = append(seen, example)
		}
	}
	trained := head.Train(seen, t.training)
	var right, loss float64
	for _, example := range held {
		probabilities := trained.Predict(example.Input)
		if slices.Contains(example.Classes, trained.Classes[slices.Index(probabilities, slices.Max(probabilities))]) {
			right++
		}
		loss -= math.Log(probabilities[slices.Index(trained.Classes, example.Classes[0])])
	}
	count := float64(len(held))
	return fmt.Sprintf("  %-5s accuracy %.3f, log loss %.3f, on %d examples", t.name, right/count, loss/count, len(held))
}
