package prompt

import (
	"strings"
	"unicode/utf8"

	"backstory/internal/memory"
)

// cut shortens text to a number of estimated tokens, ending it with an ellipsis.
func cut(text string, tokens int) string {
	if memory.EstimateTokens(text) <= tokens {
		return text
	}
	quarters, end := 0, 0
	for _, r := range text {
		if quarters += memory.TokenQuarters(r); quarters >= 4*tokens {
			break
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	if space := strings.LastIndexAny(text[:end], " \n"); space > end*3/4 {
		end = space
	}
	return text[:end] + "…"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
