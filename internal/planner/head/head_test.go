package head

import (
	"reflect"
	"slices"
	"testing"
)

func TestAHeadLearnsFromWordsAndVectorsAndSurvivesStorage(t *testing.T) {
	north, east := []float32{1, 0}, []float32{0, 1}
	examples := []Example{
		{Input: Input{Features("the cat purrs"), north}, Classes: []string{"cat"}},
		{Input: Input{Features("the dog barks"), north}, Classes: []string{"dog"}},
		{Input: Input{Features("the"), east}, Classes: []string{"fish"}},
	}
	training := Training{Runs: 2, Epochs: 100, DenseRate: 1, WordRate: 1, Wordless: 0.2, Dropout: 0.1, Noise: 0.1}
	trained := Train(examples, training)
	if !reflect.DeepEqual(trained, Train(examples, training)) {
		t.Error("training twice gave two heads")
	}
	file, err := (&Set{Facet: trained}).Encode()
	if err != nil {
		t.Fatal(err)
	}
	set, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for want, input := range map[string]Input{
		"cat": {Features("cats purring"), north}, "dog": {Features("a barking dog"), north}, "fish": {Features("unknown"), east},
	} {
		if probabilities := set.Facet.Predict(input); probabilities[slices.Index(trained.Classes, want)] < 0.6 {
			t.Errorf("%s has %v of %v", want, probabilities, trained.Classes)
		}
	}
	if _, err := Decode(file[:len(file)/2]); err == nil {
		t.Error("half a file was decoded")
	}
}
