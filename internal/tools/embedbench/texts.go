package main

import (
	"math/rand/v2"
	"strings"

	"backstory/internal/embed"
)

var words = strings.Fields(`the a of and to in for with on my we should could find plan recommend compare explain
	quiet healthy cheap weekend morning evening breakfast dinner train ferry hotel museum garden laptop budget recipe
	marathon allergy mortgage database function library weather mountain river neighbourhood photosynthesis
	refactoring sourdough Lisbon Kyoto 2024 7am well-known, (roughly) today. why?`)

// makeTexts returns n seeded texts of about the given number of tokens.
func makeTexts(model *embed.Model, n, tokens int) []string {
	random := rand.New(rand.NewPCG(1, uint64(tokens)))
	texts := make([]string, n)
	for i := range texts {
		var text []string
		for left := tokens*9/10 + random.IntN(tokens/5+1); left > 0; {
			word := words[random.IntN(len(words))]
			text = append(text, word)
			left -= model.CountTokens(word)
		}
		texts[i] = strings.Join(text, " ")
	}
	return texts
}
