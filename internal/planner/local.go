package planner

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"math"
	"path"
	"slices"
	"sync"

	"backstory/internal/memory"
	"backstory/internal/planner/head"
)

//go:embed weights/*.gob.gz
var weightFiles embed.FS

const (
	maxFacets = 4
	// faintestFacet is the least weight that a gem's facet is kept with, and
	// labellingFacet the least that files it under that facet's collections.
	faintestFacet  = 0.08
	labellingFacet = 0.4
	// sharpness runs from 0, plain probabilities, to 1, where the likeliest is always sure.
	sharpness = 0.6
	// guess is the probability under which the likeliest class is lifted no further.
	guess = 0.4
)

// Local is the planner that needs no network. It is safe for concurrent use.
type Local struct {
	heads   func() *head.Set
	version func() string
}

// locals holds a *Local for each weights file.
var locals sync.Map

// WeightsFile is where a model's weights lie within this package's folder.
func WeightsFile(modelID string) string {
	return "weights/" + path.Base(cmp.Or(modelID, "words")) + ".gob.gz"
}

// For returns the planner trained for an embedding model. For "", or a model
// without weights, it is the one that reads words alone.
func For(modelID string) *Local {
	name := WeightsFile(modelID)
	if local, ok := locals.Load(name); ok {
		return local.(*Local)
	}
	if _, err := fs.Stat(weightFiles, name); err != nil && modelID != "" {
		return For("")
	}
	local, _ := locals.LoadOrStore(name, &Local{
		heads: sync.OnceValue(func() *head.Set {
			return mustBeBuiltIn(head.Decode(mustBeBuiltIn(weightFiles.ReadFile(name))))
		}),
		version: sync.OnceValue(func() string {
			digest := sha256.Sum256(append(mustBeBuiltIn(weightFiles.ReadFile(name)), facetsFile...))
			return hex.EncodeToString(digest[:8])
		}),
	})
	return local.(*Local)
}

// mustBeBuiltIn is for data compiled into the program, which the tests read.
func mustBeBuiltIn[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Version changes whenever Describe could give another answer.
func (l *Local) Version() string { return l.version() }

// Singular reports whether a person has one of a facet at a time.
func (*Local) Singular(facet string) bool {
	f := builtIn().facetNamed[facet]
	return f != nil && f.singular
}

// Closeness rescales the cosine of a prompt and a gem, which each model spreads
// in its own way: 0 is unrelated, and 1 clearly the same subject.
func (l *Local) Closeness(cosine float64) float64 {
	heads := l.heads()
	if heads.Related == 0 {
		return 0
	}
	return max(0, (cosine-heads.Unrelated)/(heads.Related-heads.Unrelated))
}

// headsFor steps down to words alone for a text without this model's vector.
func (l *Local) headsFor(vector []float32) *head.Set {
	if heads := l.heads(); heads.Facet.Dims() == len(vector) {
		return heads
	}
	return For("").heads()
}

// Describe labels a gem, and returns its facets, the likeliest first. The
// vector may be nil. There is always a collection, a type and a facet.
func (l *Local) Describe(value string, vector []float32) (memory.Labels, []memory.Facet) {
	classifier := l.headsFor(vector).Facet
	var facets []memory.Facet
	for class, weight := range sharpen(classifier.Predict(head.Input{Features: head.Features(value), Vector: vector})) {
		if weight >= faintestFacet {
			facets = append(facets, memory.Facet{Name: classifier.Classes[class], Weight: float32(weight)})
		}
	}
	slices.SortStableFunc(facets, func(a, b memory.Facet) int { return cmp.Compare(b.Weight, a.Weight) })
	facets = facets[:min(len(facets), maxFacets)]

	main := builtIn().facetNamed[otherFacet]
	if len(facets) == 0 {
		facets = []memory.Facet{{Name: otherFacet, Weight: faintestFacet}}
	} else if facets[0].Weight >= labellingFacet {
		main = builtIn().facetNamed[facets[0].Name]
	}
	labels := memory.Labels{Collections: slices.Clone(main.collections), SemanticType: main.semanticType}
	for _, other := range facets[1:] {
		if other.Weight < labellingFacet {
			break
		}
		f := builtIn().facetNamed[other.Name]
		if f.name != otherFacet && !slices.Contains(labels.Collections, f.collections[0]) {
			labels.Collections = append(labels.Collections, f.collections[0])
		}
		if f.semanticType == memory.Constraint {
			labels.SemanticType = memory.Constraint
		}
	}
	return labels, facets
}

// sharpen lifts probabilities in place, so that a text with two subjects counts
// well for both, while one that resembles nothing stays faint for all.
func sharpen(probabilities []float64) []float64 {
	top := max(slices.Max(probabilities), guess)
	for i := range probabilities {
		probabilities[i] /= math.Pow(top, sharpness)
	}
	return probabilities
}
