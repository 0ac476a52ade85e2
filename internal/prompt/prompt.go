// Package prompt owns the text that is sent to a chat: how additions are
// written into a prompt, fitted to its budget, and taken out again.
package prompt

import (
	"regexp"
	"sync"

	"backstory/internal/memory"
)

// pattern compiles on first use, since every start of the program, the relay's included, would pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Cost is the tokens that gems and contexts add to a draft, headings included.
func Cost(gems []memory.ChosenGem, contexts []memory.Context) int {
	return memory.EstimateTokens(WithGems("", gems)) + memory.EstimateTokens(WithContexts("", contexts))
}
