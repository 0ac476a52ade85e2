package topic

import (
	"testing"

	"backstory/internal/embed/embedtest"
	"backstory/internal/vector"
)

func TestClassifiesByMeaning(t *testing.T) {
	model := embedtest.Model(t)
	classifier, err := NewClassifier(t.Context(), model.Embed)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Shakshuka. Soften the onions, add cumin and tomatoes, then crack in four eggs.":   "Food",
		"A goroutine blocks forever when it sends on a nil channel inside a select.":       "Programming",
		"Three days in Lisbon: ride tram 28, see Belém, and take a day trip to Sintra.":    "Travel",
		"Index funds charge lower fees than active ones, which compounds until you retire": "Money",
	} {
		embeddings, err := model.Embed(t.Context(), []string{text})
		if err != nil {
			t.Fatal(err)
		}
		if got := classifier.Classify(vector.Quantize(embeddings[0])); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

func TestClassifiesByWordsWithoutAModel(t *testing.T) {
	for text, want := range map[string]string{"A bread recipe: ingredients and baking times": "Food", "zxq vbn": Other, "": Other} {
		if got := ByWords(text); got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}
