package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/vector"
)

const testDims = 32

func randomVector(random *rand.Rand) vector.Vector {
	embedding := make([]float32, testDims)
	for i := range embedding {
		embedding[i] = float32(random.NormFloat64() / math.Sqrt(testDims))
	}
	return vector.Quantize(embedding)
}

// randomSources has sources s0, s1 and so on, spread over the sites 0.example to 9.example.
func randomSources(t *testing.T, random *rand.Rand, count int) *Sources {
	t.Helper()
	key := make([]byte, 32)
	keywords, err := keyword.Open(t.TempDir(), key)
	if err != nil {
		t.Fatal(err)
	}
	file := vector.Create(t.TempDir(), key, testDims)
	t.Cleanup(func() {
		file.Close()
		keywords.Close()
	})
	sources := NewSources(keywords, func(err error) { t.Error(err) })
	var docs []keyword.Doc
	for i := range count {
		parent := &Parent{}
		parent.ContextID, parent.Site, parent.Chunks = fmt.Sprint("s", i), fmt.Sprint(i%10, ".example"), 1+random.IntN(5)
		var vectors []vector.Keyed
		for key := range memory.ChunkKey(parent.Chunks) {
			vectors = append(vectors, vector.Keyed{Key: key, Vector: randomVector(random)})
			docs = append(docs, keyword.Doc{ID: memory.ChunkID(parent.ContextID, key), Text: fmt.Sprintf("w%d w%d", random.IntN(8), random.IntN(8))})
		}
		parent.Vectors = file.Add(vector.Set{}, vectors)
		sources.Put(parent)
	}
	if err := keywords.Apply(docs, nil, 0); err != nil {
		t.Fatal(err)
	}
	return sources
}

func TestFewSourcesAreSearchedAsManyAre(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	sources := randomSources(t, random, 300)
	sources.Delete("s3")
	defer func(usual int) { narrowChunks = usual }(narrowChunks)
	for _, c := range []struct {
		filters memory.SourceFilters
		found   int
	}{
		{memory.SourceFilters{Sites: []string{"3.example"}}, 10},
		{memory.SourceFilters{ContextIDs: []string{"s1", "s3", "s299"}}, 2},
		{memory.SourceFilters{Kinds: []memory.SourceKind{memory.KindPDF}}, 0},
	} {
		embedded := randomVector(random)
		query := SourceQuery{Terms: []string{"w1", "w2"}, Embed: func() vector.Vector { return embedded }, Filters: c.filters, Limit: 10, Chunks: 3}
		narrowChunks = math.MaxInt
		narrow := sources.Search(query)
		narrowChunks = 0
		if wide := sources.Search(query); len(narrow) != c.found || !reflect.DeepEqual(narrow, wide) {
			t.Errorf("with %+v, going straight to them found %v, and passing over the others %v", c.filters, narrow, wide)
		}
	}
}
