package llm

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"backstory/internal/memory"
)

const maxAnswerBytes = 16 << 10

const answerInstructions = "You answer from the user's numbered sources, and from nothing else. Be brief and direct, " +
	"in the language of the question. After each claim put its source's number in square brackets. " +
	"Write plain Markdown, without links, images or a list of the sources."

// Answer streams the reply to a research prompt. With an error it still returns
// the text that had come.
func (m *Model) Answer(ctx context.Context, prompt string, onText func(string)) (string, error) {
	return m.generate(ctx, request{use: memory.UseAnswers, system: answerInstructions, user: prompt, maxBytes: maxAnswerBytes}, onText)
}

var (
	// citationOrCode matches code too, so that an index within it is passed over.
	citationOrCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?s)```.*?(?:```|$)|`[^`\n]*`|" + `\[(\d{1,3}(?: *[,;–-] *\d{1,3})*)\]`)
	})
	citedRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d+)(?: *[–-] *(\d+))?`) })
)

// Citations finds the numbers in [1], [1, 2] and [1-3], and divides them by
// whether that many sources exist. Each comes once, in order of first use.
func Citations(answer string, sources int) (valid, invalid []int) {
	valid, invalid = []int{}, []int{}
	note := func(number int) {
		list := &valid
		if number < 1 || number > sources {
			list = &invalid
		}
		if !slices.Contains(*list, number) {
			*list = append(*list, number)
		}
	}
	for _, citation := range citationOrCode().FindAllStringSubmatch(answer, -1) {
		for _, ends := range citedRange().FindAllStringSubmatch(citation[1], -1) {
			first, _ := strconv.Atoi(ends[1])
			note(first)
			if last, err := strconv.Atoi(ends[2]); err == nil {
				for between := first + 1; between < last && between <= sources; between++ {
					note(between)
				}
				note(last)
			}
		}
	}
	return valid, invalid
}
