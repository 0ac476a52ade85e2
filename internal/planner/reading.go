package planner

import (
	"context"
	"fmt"
	"math"
	"strings"

	"backstory/internal/planner/head"
)

var (
	// maxHistory is how many earlier messages are read.
	maxHistory = 4
	// fading is what a message still counts for after one more.
	fading = K("fading", 0.7)
	// sameThread is how much an earlier message on the same subject counts.
	sameThread = K("same", 0.6)
	anyThread = K("any", 0.1)
)

// EmbedFunc returns a unit vector for each text.
type EmbedFunc func(ctx context.Context, texts []string) ([][]float32, error)

// reading is what the heads make of some text.
type reading struct {
	// form and kinds are probabilities by class of the heads Form and Kind.
	form, kinds map[string]float64
	vector      []float32
	text        string
}

// read weighs up a message from its passages.
func (l *Local) read(ctx context.Context, embed EmbedFunc, message string) (reading, error) {
	texts := passages(message)
	vectors := make([][]float32, len(texts))
	if embed != nil {
		var err error
		if vectors, err = embed(ctx, texts); err != nil {
			return reading{}, fmt.Errorf("embed the prompt: %w", err)
		}
	}
	parts, weights := make([]reading, len(texts)), make([]float64, len(texts))
	for i, text := range texts {
		heads, input := l.headsFor(vectors[i]), head.Input{Features: head.Features(text), Vector: vectors[i]}
		parts[i] = reading{form: classify(heads.Form, input), kinds: classify(heads.Kind, input), vector: vectors[i], text: text}
		form := parts[i].form
		request := 1 - form[materialKind] - form[smallTalkKind] - form[followUpKind]
		weights[i] = 0.01 + request*request
	}
	return blend(parts, weights), nil
}

func classify(classifier *head.Head, input head.Input) map[string]float64 {
	classes := make(map[string]float64, len(classifier.Classes))
	for i, probability := range classifier.Predict(input) {
		classes[classifier.Classes[i]] = probability
	}
	return classes
}

// blend averages readings. The text is that of the ones that count most.
func blend(parts []reading, weights []float64) reading {
	total, heaviest := 0.0, 0.0
	for _, weight := range weights {
		total, heaviest = total+weight, max(heaviest, weight)
	}
	sum := reading{form: map[string]float64{}, kinds: map[string]float64{}, vector: make([]float32, len(parts[0].vector))}
	var texts []string
	for i, part := range parts {
		share := weights[i] / total
		for class, probability := range part.form {
			sum.form[class] += share * probability
		}
		for class, probability := range part.kinds {
			sum.kinds[class] += share * probability
		}
		for d, x := range part.vector {
			sum.vector[d] += float32(share) * x
		}
		if weights[i] >= heaviest/2 {
			texts = append(texts, part.text)
		}
	}
	length := float32(math.Sqrt(dot(sum.vector, sum.vector)))
	for d := range sum.vector {
		sum.vector[d] /= length
	}
	sum.text = strings.Join(texts, "\n")
	return sum
}

func dot(a, b []float32) float64 {
	var sum float32
	for i, x := range a {
		sum += x * b[i]
	}
	return float64(sum)
}

// readConversation reads the prompt in the light of the messages before it.
func (l *Local) readConversation(ctx context.Context, embed EmbedFunc, prompt string, history []string) (reading, error) {
	now, err := l.read(ctx, embed, prompt)
	if err != nil || len(history) == 0 || now.form[smallTalkKind] > 0.5 {
		return now, err
	}
	var parts []reading
	var weights []float64
	recency := 1.0
	for i := len(history) - 1; i >= 0 && i >= len(history)-maxHistory; i-- {
		earlier, err := l.read(ctx, embed, history[i])
		if err != nil {
			return reading{}, err
		}
		substance := 1.01 - earlier.form[followUpKind] - earlier.form[smallTalkKind]
		parts, weights = append(parts, earlier), append(weights, recency*substance)
		recency *= 1 - (1-fading)*substance
	}
	return l.continued(now, blend(parts, weights)), nil
}

// continued lets the thread speak for a prompt that leans on it, and colour one
// on the same subject. A prompt that changes the subject is left nearly alone.
func (l *Local) continued(now, thread reading) reading {
	leaning := now.form[followUpKind]
	sameSubject := min(1, l.Closeness(dot(now.vector, thread.vector)))
	share := leaning*0.85 + (1-leaning)*(anyThread+(sameThread-anyThread)*sameSubject)
	joined := blend([]reading{now, thread}, []float64{1 - share, share})

	// A factual question within a personal thread is part of that request.
	inherited := leaning + now.form[knowledgeKind]*sameSubject
	joined.form = now.form
	joined.form[head.Personal] += inherited * min(1, K("inherit",1.3)*thread.form[head.Personal])
	return joined
}
