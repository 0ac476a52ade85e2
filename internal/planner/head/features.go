package head

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"backstory/internal/keyword"
)

const (
	// maxWords bounds the work on a long text.
	maxWords = 120
	// stubLength cuts a word down to a feature that its relatives and
	// misspellings share.
	stubLength = 5
	number     = "0"
)

// Features lists what a head sees of a text beside its embedding: stems, pairs
// of them, how the text opens, and its shape. Embeddings capture the topic but
// blur the form, which is what tells "What should I eat?" from "What do bats eat?".
func Features(text string) []string {
	var features []string
	previous, voice, words, numbers := "^", "#other", 0, 0
	for token := range keyword.Tokens(text) {
		term := token.Term
		if unicode.IsDigit([]rune(term)[0]) {
			term = number
			numbers++
		}
		features = append(features, term, previous+" "+term)
		if runes := []rune(term); len(runes) >= stubLength {
			features = append(features, string(runes[:stubLength])+"-")
		}
		switch term {
		case "i", "me", "my", "we", "us", "our", "myself", "im":
			voice = "#self"
		case "it", "that", "those", "them", "they", "there", "one", "instead", "els":
			features = append(features, "#back")
		}
		previous = term
		if words++; words == maxWords {
			break
		}
	}
	features = append(features, voice, voice+strconv.Itoa(bits.Len(uint(words))), "#numbers"+strconv.Itoa(min(numbers, 3)))
	if strings.ContainsAny(text, "{}[]=_<>`^") {
		features = append(features, "#symbols")
	}
	slices.Sort(features)
	return slices.Compact(features)
}
