package embed

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"backstory/internal/memory"
)

// shared holds the models that tests use without closing them.
var shared = map[string]*Model{}

func sharedModel(tb testing.TB, id string) *Model {
	tb.Helper()
	if shared[id] == nil {
		spec, _ := Find(id)
		if id != DefaultModel && !spec.Downloaded() {
			tb.Skip("this model is optional: go run ./internal/tools/fetch -all")
		}
		model, err := Open(spec, Options{})
		if err != nil {
			tb.Fatalf("run make test, which fetches the model and the runtime: %v", err)
		}
		shared[id] = model
	}
	return shared[id]
}

func eachModel(t *testing.T, test func(*testing.T, *Model)) {
	for _, spec := range Specs() {
		t.Run(spec.ID, func(t *testing.T) { test(t, sharedModel(t, spec.ID)) })
	}
}

func openDefault(t *testing.T, opts Options) *Model {
	t.Helper()
	model, err := Open(Specs()[0], opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { model.Close() })
	return model
}

func embedAll(tb testing.TB, model *Model, texts ...string) [][]float32 {
	tb.Helper()
	vectors, err := model.Embed(tb.Context(), texts)
	if err != nil || len(vectors) != len(texts) {
		tb.Fatalf("%d vectors for %d texts: %v", len(vectors), len(texts), err)
	}
	return vectors
}

func dot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func TestAnyTextGivesAUnitVector(t *testing.T) {
	const huge = 10 << 20
	texts := []string{
		"", "\x00", "\xff\xfe bad \xc3", "\xed\xa0\x80",
		strings.Repeat("x", huge), strings.Repeat("many words ", huge/11), strings.Repeat("字", huge/3),
		strings.Repeat("[<", huge/2), "e" + strings.Repeat("\u0301", huge/20),
	}
	eachModel(t, func(t *testing.T, model *Model) {
		for i, vector := range embedAll(t, model, texts...) {
			if len(vector) != model.spec.Dims || !(math.Abs(dot(vector, vector)-1) < 1e-5) {
				t.Errorf("%+.12q: %d numbers, squared length %v", texts[i], len(vector), dot(vector, vector))
			}
		}
		embedAll(t, model)
	})
}

func TestInvalidUTF8CountsAsTheReplacementCharacter(t *testing.T) {
	eachModel(t, func(t *testing.T, model *Model) {
		got, want := model.tokenizer.encode("caf\xe9 au\xff lait", 99), model.tokenizer.encode("caf\ufffd au\ufffd lait", 99)
		if !slices.Equal(got, want) {
			t.Errorf("ids %v, want %v", got, want)
		}
	})
}

func TestAVectorDependsOnlyOnItsText(t *testing.T) {
	texts := []string{"tea", strings.Repeat("A longer text about trains. ", 9), "", "I cycle to work", "Où est la gare ?"}
	eachModel(t, func(t *testing.T, model *Model) {
		var alone [][]float32
		for _, text := range texts {
			alone = append(alone, embedAll(t, model, text)...)
		}
		var callers sync.WaitGroup
		for range maxThreads + 2 {
			callers.Go(func() {
				together, err := model.Embed(t.Context(), texts)
				if err != nil || !slices.EqualFunc(together, alone, slices.Equal) {
					t.Errorf("vectors differ among other texts and callers; error: %v", err)
				}
			})
		}
		callers.Wait()
	})
}

func TestTheMultilingualModelMatchesAcrossLanguages(t *testing.T) {
	v := embedAll(t, sharedModel(t, MultilingualModel), "I am allergic to peanuts", "我对花生过敏", "My bicycle is red")
	if translation, other := dot(v[0], v[1]), dot(v[0], v[2]); translation < other+0.4 {
		t.Errorf("cosine %.2f with the translation and %.2f with another sentence", translation, other)
	}
}

func TestEmbedStopsWhenCancelled(t *testing.T) {
	model := sharedModel(t, DefaultModel)
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if _, err := model.Embed(ctx, make([]string, 100_000)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func TestCloseDuringUseAndOpenAgain(t *testing.T) {
	model := openDefault(t, Options{})
	before := embedAll(t, model, "tea")[0]
	failure := make(chan error)
	go func() {
		_, err := model.Embed(t.Context(), make([]string, 100_000))
		failure <- err
	}()
	embedAll(t, model, "a query beside the batch")
	if err := errors.Join(model.Close(), model.Close()); err != nil {
		t.Fatal(err)
	}
	if err := <-failure; !errors.Is(err, memory.ErrUnavailable) {
		t.Errorf("the interrupted call got %v, want ErrUnavailable", err)
	}
	if count := model.CountTokens("green tea"); count != 2 {
		t.Errorf("%d tokens after Close, want 2", count)
	}

	again := openDefault(t, Options{})
	if !slices.Equal(embedAll(t, again, "tea")[0], before) || again.Fingerprint() != model.Fingerprint() {
		t.Error("the vector or the fingerprint changed on opening again")
	}
}

func BenchmarkCountTokens(b *testing.B) {
	for _, spec := range Specs() {
		for name, unit := range map[string]string{"prose": "Unbelievably, the café closed early again. ", "unspaced": "没有空格的句子", "one letter": "x"} {
			b.Run(spec.ID+"/"+name, func(b *testing.B) {
				model, text := sharedModel(b, spec.ID), strings.Repeat(unit, 1<<20/len(unit))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					model.CountTokens(text)
				}
			})
		}
	}
}
