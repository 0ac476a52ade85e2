package extract

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"backstory/internal/memory"
)

// proseSentences returns the sentences outside headings, code and tables. Those
// without a full stop count only if there are no others, as in Thai or a list.
func proseSentences(text, title string) []string {
	var whole, unfinished []string
	for _, paragraph := range proseParagraphs(text) {
		for paragraph != "" {
			end, finished := sentenceEnd(paragraph)
			sentence := strings.TrimSpace(paragraph[:end])
			paragraph = paragraph[end:]
			switch {
			case memory.EstimateTokens(sentence) < sentenceTokens || strings.EqualFold(sentence, title):
			case finished:
				whole = append(whole, sentence)
			default:
				unfinished = append(unfinished, sentence)
			}
		}
	}
	if len(whole) == 0 {
		return unfinished
	}
	return whole
}

func proseParagraphs(text string) []string {
	var paragraphs, lines []string
	inCode := false
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimSpace(line)
		if isFence(line) {
			inCode = !inCode
		}
		_, heading := headingText(line)
		skip := inCode || line == "" || heading || isFence(line) || isRule(line) || strings.Contains(line, " | ") || line[0] == '<'
		if (skip || listMarker(line) != "") && len(lines) > 0 {
			paragraphs, lines = append(paragraphs, plainMarkdown(strings.Join(lines, " "))), nil
		}
		if !skip {
			lines = append(lines, strings.TrimLeft(line[len(listMarker(line)):], "> "))
		}
	}
	return paragraphs
}

const (
	spacedStops   = ".!?…।؟۔።"
	unspacedStops = "。！？"
	closingMarks  = `"')]”’»」』）`
)

// sentenceEnd returns the length of the first sentence, and whether it has a stop.
func sentenceEnd(text string) (end int, finished bool) {
	for i, r := range text {
		if !strings.ContainsRune(spacedStops+unspacedStops, r) {
			continue
		}
		rest := strings.TrimLeft(text[i+utf8.RuneLen(r):], closingMarks)
		if rest == "" || strings.ContainsRune(unspacedStops, r) {
			return len(text) - len(rest), true
		}
		next, _ := utf8.DecodeRuneInString(rest[1:])
		if rest[0] == ' ' && !unicode.IsLower(next) && (r != '.' || !abbreviated(text[strings.LastIndex(text[:i], " ")+1:i])) {
			return len(text) - len(rest), true
		}
	}
	return len(text), false
}

// abbreviated guesses by shape: "J", "Dr", "U.S", "e.g".
func abbreviated(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	titleCase := unicode.IsUpper(first) && (len(word) == 1 || word != strings.ToUpper(word))
	return len(word) <= 3 && (titleCase || strings.Contains(word, ".")) || slices.Contains([]string{"Prof", "Sept", "vs", "al"}, word)
}

func joinSentences(sentences []string) string {
	var out strings.Builder
	for _, sentence := range sentences {
		out.WriteString(sentence)
		if last, _ := utf8.DecodeLastRuneInString(sentence); !strings.ContainsRune(unspacedStops, last) {
			out.WriteByte(' ')
		}
	}
	return strings.TrimSpace(out.String())
}

func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, closingMarks))
	return strings.ContainsRune(spacedStops+unspacedStops, last)
}
