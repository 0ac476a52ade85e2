package planner

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"backstory/internal/planner/head"
)

const (
	// maxHistory is how many earlier messages are read.
	maxHistory = 5
	// fading is what a message still counts for after one more.
	fading = 0.7
	// followUpOdds is how much likelier a follow-up is once there is a history.
	followUpOdds = 4
	// The thread's share in the reading of a follow-up, of a request on the same
	// subject, and of one that changes the subject.
	followUpShare, sameSubjectShare, newSubjectShare = 0.7, 0.5, 0.25
	// strayQuestion is how personal such a thread makes a factual question on another subject.
	strayQuestion = 0.4
	// personalThread is the probability from which a thread is wholly personal.
	personalThread = 0.3
	// sureInstruction is the probability from which "Translate:" or the like
	// settles what a message is, whatever it goes on to quote.
	sureInstruction = 0.7
)

// reading is what the heads make of some text.
type reading struct {
	// form and kinds are probabilities by class of the heads Form and Kind.
	form, kinds map[string]float64
	vector      []float32
	text        string
}

// substance is how much a reading says by itself. It is never quite zero.
func (r reading) substance() float64 { return 1.01 - r.form[followUpKind] - r.form[smallTalkKind] }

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
	if parts[0].form[textTaskKind] >= sureInstruction {
		return parts[0], nil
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
func (l *Local) readConversation(ctx context.Context, embedder Embedder, prompt string, history []string) (reading, error) {
	now, err := l.read(ctx, embedder.prompt, prompt)
	if err != nil {
		return reading{}, err
	}
	if !hasWords(now.text) {
		now.form = map[string]float64{smallTalkKind: 1}
	}
	if len(history) == 0 || now.form[smallTalkKind] > 0.5 {
		return now, nil
	}
	var parts []reading
	var weights []float64
	recency := 1.0
	if len(history) > maxHistory {
		// The first message often states what the whole conversation is for.
		history = slices.Concat(history[:1], history[len(history)-maxHistory+1:])
	}
	for _, message := range slices.Backward(history) {
		earlier, err := l.read(ctx, embedder.history, message)
		if err != nil {
			return reading{}, err
		}
		substance := earlier.substance()
		// A message that is clearly of one kind says most about the subject.
		clarity := earlier.kinds[likeliest(earlier.kinds)]
		parts, weights = append(parts, earlier), append(weights, recency*substance*clarity)
		recency *= mix(1, fading, substance)
	}
	return l.continued(now, blend(parts, weights)), nil
}

// continued lets the thread speak for a prompt that leans on it, and colour one
// on the same subject. A prompt that changes the subject is left nearly alone.
func (l *Local) continued(now, thread reading) reading {
	alone := now.form[followUpKind]
	leaning := followUpOdds * alone / (1 + (followUpOdds-1)*alone)
	sameSubject := min(1, l.Closeness(dot(now.vector, thread.vector)))
	share := mix(mix(newSubjectShare, sameSubjectShare, sameSubject), followUpShare, leaning)
	joined := blend([]reading{now, thread}, []float64{1 - share, share})

	// A thread is judged by what it says beyond follow-ups and small talk, so that
	// it is no less personal for being long.
	personal := min(1, thread.form[head.Personal]/thread.substance()/personalThread)
	// A factual question in a personal thread may be part of that request, and is
	// if it keeps to the subject.
	own := (now.form[head.Personal] + now.form[knowledgeKind]*mix(strayQuestion, 1, sameSubject)*personal) / max(1-alone, 1e-6)
	joined.form = now.form
	joined.form[head.Personal] = mix(own, personal, leaning)
	return joined
}

// mix goes from a to b as share goes from 0 to 1.
func mix(a, b, share float64) float64 { return a + (b-a)*share }
