package head

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// Example is an input with the classes it belongs to, the main one first.
type Example struct {
	Input
	Classes []string
	// Padding counts as further features, so that a lone word earns the weight
	// that it needs within a sentence.
	Padding int
}

// Training holds the settings of stochastic gradient descent.
type Training struct {
	// Runs is how many times the head is fitted afresh. Their mean depends much
	// less on the order of the examples than any one of them.
	Runs, Epochs int
	// DenseRate and WordRate are the first step sizes; both fall to zero.
	DenseRate, WordRate float32
	// Wordless is the share of steps that see the embedding alone, so that it
	// suffices for a text of unknown words or in another language.
	Wordless float32
	// Dropout is the share of features, and Noise the length of the random
	// vector added to the embedding, that keep a head from learning by rote.
	Dropout, Noise float32
}

const (
	// mainShare is how much more the first class of an example counts than another.
	mainShare = 1.5
	// faintestWord is the smallest word weight worth storing.
	faintestWord = 0.12
)

type learner struct {
	Training
	random  *rand.Rand
	classes []string
	bias    []float32
	dense   [][]float32
	words   map[string][]float32
}

// Train fits a head. The same examples always give the same head.
func Train(examples []Example, training Training) *Head {
	random := rand.New(rand.NewPCG(1, 2))
	mean := newLearner(examples, training, random)
	for range training.Runs {
		l := newLearner(examples, training, random)
		for epoch := range l.Epochs {
			for _, i := range random.Perm(len(examples)) {
				l.step(examples[i], 1-float32(epoch)/float32(l.Epochs))
			}
		}
		mean.add(l, 1/float32(training.Runs))
	}
	return mean.head()
}

func newLearner(examples []Example, training Training, random *rand.Rand) *learner {
	l := &learner{Training: training, random: random, words: map[string][]float32{}}
	for _, example := range examples {
		l.classes = append(l.classes, example.Classes...)
	}
	slices.Sort(l.classes)
	l.classes = slices.Compact(l.classes)
	l.bias = make([]float32, len(l.classes))
	for range l.classes {
		l.dense = append(l.dense, make([]float32, len(examples[0].Vector)))
	}
	return l
}

// add takes in a share of another learner's weights.
func (l *learner) add(other *learner, share float32) {
	addRow := func(sum, row []float32) {
		for i, weight := range row {
			sum[i] += share * weight
		}
	}
	addRow(l.bias, other.bias)
	for class, row := range other.dense {
		addRow(l.dense[class], row)
	}
	for feature, row := range other.words {
		addRow(l.wordRow(feature), row)
	}
}

func (l *learner) step(example Example, pace float32) {
	vector := slices.Clone(example.Vector)
	spread := l.Noise * featureValue(len(vector))
	for i := range vector {
		vector[i] += spread * float32(l.random.NormFloat64())
	}
	rows := l.wordRows(example)
	value := featureValue(len(example.Features)+example.Padding) / (1 - l.Dropout)

	excess := make([]float64, len(l.classes))
	for class := range excess {
		logit := l.bias[class]
		for i, weight := range l.dense[class] {
			logit += weight * vector[i]
		}
		for _, row := range rows {
			logit += row[class] * value
		}
		excess[class] = float64(logit)
	}
	softmax(excess)
	for i, name := range example.Classes {
		share := 1.0
		if i == 0 {
			share = mainShare
		}
		excess[slices.Index(l.classes, name)] -= share / (mainShare + float64(len(example.Classes)-1))
	}

	for class, amount := range excess {
		if math.Abs(amount) < 1e-4 {
			continue
		}
		gradient := pace * float32(amount)
		l.bias[class] -= 0.02 * gradient
		for i, x := range vector {
			l.dense[class][i] -= l.DenseRate * gradient * x
		}
		for _, row := range rows {
			row[class] -= l.WordRate * gradient * value
		}
	}
}

// wordRows returns the weights of the features that take part in one step.
func (l *learner) wordRows(example Example) [][]float32 {
	if example.Vector != nil && l.random.Float32() < l.Wordless {
		return nil
	}
	var rows [][]float32
	for _, feature := range example.Features {
		if l.random.Float32() < l.Dropout {
			continue
		}
		rows = append(rows, l.wordRow(feature))
	}
	return rows
}

func (l *learner) wordRow(feature string) []float32 {
	if l.words[feature] == nil {
		l.words[feature] = make([]float32, len(l.classes))
	}
	return l.words[feature]
}

func (l *learner) head() *Head {
	h := &Head{Classes: l.classes, Bias: l.bias, Starts: []uint32{0}}
	h.Dense, h.DenseStep = quantize(slices.Concat(l.dense...))
	var kept []float32
	for _, word := range slices.Sorted(maps.Keys(l.words)) {
		before := len(kept)
		for class, weight := range l.words[word] {
			if max(weight, -weight) >= faintestWord {
				kept, h.WordClasses = append(kept, weight), append(h.WordClasses, uint8(class))
			}
		}
		if len(kept) > before {
			h.Words, h.Starts = append(h.Words, word), append(h.Starts, uint32(len(kept)))
		}
	}
	h.WordWeights, h.WordStep = quantize(kept)
	return h
}

func quantize(weights []float32) (steps []int8, step float32) {
	for _, weight := range weights {
		step = max(step, weight/math.MaxInt8, -weight/math.MaxInt8)
	}
	for _, weight := range weights {
		steps = append(steps, int8(math.Round(float64(weight/step))))
	}
	return steps, step
}
