// Package head owns the planner's classifiers: softmax regression over a text's
// embedding and its words, how it is trained, and the file that holds it.
package head

import (
	"bytes"
	"compress/gzip"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
)

// Input is a text as a head sees it.
type Input struct {
	Features []string
	// Vector is the unit embedding, or nil for a head that reads words alone.
	Vector []float32
}

// Head is a trained classifier. Its weights are whole multiples of a step.
type Head struct {
	Classes []string
	Bias    []float32
	// Dense holds a row for each class, of the embedding's length.
	Dense     []int8
	DenseStep float32
	// Words is sorted. Word i has the weights from Starts[i] to Starts[i+1],
	// each for the class at the same index of WordClasses.
	Words       []string
	Starts      []uint32
	WordClasses []uint8
	WordWeights []int8
	WordStep    float32
}

// Dims is the length of the embeddings that the head was trained on.
func (h *Head) Dims() int { return len(h.Dense) / len(h.Classes) }

// Predict returns a probability for each of the head's classes.
func (h *Head) Predict(in Input) []float64 {
	logits := make([]float64, len(h.Classes))
	dims := h.Dims()
	for class := range logits {
		var sum float32
		for i, weight := range h.Dense[class*dims : (class+1)*dims] {
			sum += float32(weight) * in.Vector[i]
		}
		logits[class] = float64(h.Bias[class] + sum*h.DenseStep)
	}
	step := h.WordStep * featureValue(len(in.Features))
	for _, feature := range in.Features {
		if word, ok := slices.BinarySearch(h.Words, feature); ok {
			for i := h.Starts[word]; i < h.Starts[word+1]; i++ {
				logits[h.WordClasses[i]] += float64(float32(h.WordWeights[i]) * step)
			}
		}
	}
	softmax(logits)
	return logits
}

// featureValue gives a text's features unit length together, like its embedding.
func featureValue(count int) float32 { return float32(1 / math.Sqrt(float64(max(count, 1)))) }

func softmax(logits []float64) {
	top, sum := slices.Max(logits), 0.0
	for i, logit := range logits {
		logits[i] = math.Exp(logit - top)
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
}

// Personal is the class that Set.Form gives to every request that may want gems.
const Personal = "personal"

// Set is everything trained for one embedding model.
type Set struct {
	// Facet labels gems. Form tells personal requests from each impersonal kind,
	// and Kind tells personal requests apart.
	Facet, Form, Kind *Head
	// Unrelated and Related are typical cosines between a prompt and a gem that
	// have nothing to do with each other, and that share a subject.
	Unrelated, Related float64
	// Examples is a digest of what the set was trained on.
	Examples string
}

// Encode returns the set's stored form.
func (s *Set) Encode() ([]byte, error) {
	var file bytes.Buffer
	zipped := gzip.NewWriter(&file)
	if err := gob.NewEncoder(zipped).Encode(s); err != nil {
		return nil, fmt.Errorf("encode weights: %w", err)
	}
	if err := zipped.Close(); err != nil {
		return nil, fmt.Errorf("compress weights: %w", err)
	}
	return file.Bytes(), nil
}

// Decode reads what Encode wrote.
func Decode(file []byte) (*Set, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("open weights: %w", err)
	}
	var s Set
	if err := gob.NewDecoder(zipped).Decode(&s); err != nil {
		return nil, fmt.Errorf("decode weights: %w", err)
	}
	return &s, nil
}
