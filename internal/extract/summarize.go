package extract

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"backstory/internal/memory"
)

const (
	summaryInputBytes = 32 << 10
	summarySentences  = 4
	summaryTokens     = 150
	descriptionTokens = 50
	sentenceTokens    = 8 // anything shorter is a label
)

// Summarize picks sentences of text, in any script. The description is how the
// prose opens. The summary is the few sentences that best cover the title and the
// recurring words, in their own order. Only the start of a long text is read.
func Summarize(title, text string) (description, summary string) {
	text = strings.ToValidUTF8(text[:min(len(text), summaryInputBytes)], "")
	_, body := cutFrontMatter(text)
	sentences := proseSentences(body, title)
	if len(sentences) == 0 {
		words := slices.DeleteFunc(strings.Fields(plainMarkdown(body)), func(word string) bool { return strings.Trim(word, "#") == "" })
		plain := strings.Join(words, " ")
		return fitTokens(plain, descriptionTokens), fitTokens(plain, summaryTokens)
	}
	opening := sentences[:1]
	if len(sentences) > 1 && memory.EstimateTokens(joinSentences(sentences[:2])) <= descriptionTokens {
		opening = sentences[:2]
	}
	return fitTokens(joinSentences(opening), descriptionTokens), fitTokens(joinSentences(central(sentences, title)), summaryTokens)
}

func fitTokens(text string, tokens int) string {
	quarters, runes := 0, 0
	for _, r := range text {
		if quarters += memory.TokenQuarters(r); quarters > 4*tokens {
			break
		}
		runes++
	}
	return oneLine(text, max(runes, 1))
}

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

var bullets = []string{"-", "*", "•", "◦", "▪", "●", "‣"}

// listMarker returns the bullet or number, with its space, that line starts with.
func listMarker(line string) string {
	marker, _, found := strings.Cut(line, " ")
	number := strings.TrimLeft(marker, "0123456789")
	numbered := number != marker && len(marker) <= 3 && (number == "." || number == ")")
	if found && (numbered || slices.Contains(bullets, marker)) {
		return line[:len(marker)+1]
	}
	return ""
}

// plainMarkdown removes emphasis marks, images and the addresses of links.
func plainMarkdown(text string) string {
	var out strings.Builder
	for {
		before, rest, isLink := strings.Cut(text, "](")
		_, after, closed := strings.Cut(rest, ")")
		if !isLink || !closed {
			break
		}
		switch open := strings.LastIndex(before, "["); {
		case open < 0:
			out.WriteString(before)
		case strings.HasSuffix(before[:open], "!"):
			out.WriteString(strings.TrimSuffix(before[:open-1], "["))
		default:
			out.WriteString(before[:open] + before[open+1:])
		}
		text = after
	}
	return strings.ReplaceAll(strings.ReplaceAll(out.String()+text, "**", ""), "`", "")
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

// central chooses sentences greedily by the weight of their terms. A term loses
// most of its weight once used, so that later choices say something new.
func central(sentences []string, title string) []string {
	termsOf := make([][]string, len(sentences))
	weight := map[string]float64{}
	for i, sentence := range sentences {
		termsOf[i] = terms(sentence)
		for _, term := range termsOf[i] {
			weight[term]++
		}
	}
	for term, n := range weight { // highest for terms that recur without being everywhere
		weight[term] = math.Log(n) * math.Log(1+float64(len(sentences))/n)
	}
	for _, term := range terms(title) {
		weight[term] = 2*weight[term] + 1
	}

	var chosen []int
	for left := summaryTokens; len(chosen) < summarySentences; {
		best, bestScore := -1, -1.0
		for i, sentence := range sentences {
			repeated := slices.ContainsFunc(chosen, func(j int) bool { return sentences[j] == sentence })
			if repeated || len(chosen) > 0 && memory.EstimateTokens(sentence) >= left {
				continue
			}
			score := 0.0
			for _, term := range termsOf[i] {
				score += weight[term]
			}
			earliness := 1 + 2/math.Sqrt(float64(i+1))
			if score *= earliness / float64(len(termsOf[i])+8); score > bestScore {
				best, bestScore = i, score
			}
		}
		if best < 0 {
			break
		}
		chosen, left = append(chosen, best), left-memory.EstimateTokens(sentences[best])-1
		for _, term := range termsOf[best] {
			weight[term] /= 3
		}
	}
	slices.Sort(chosen)
	picked := make([]string, len(chosen))
	for i, index := range chosen {
		picked[i] = sentences[index]
	}
	return picked
}

// terms returns the distinct word stems of text, or pairs of characters in scripts
// without spaces. Leaving out short words stands in for a stop list.
func terms(text string) []string {
	const shortestWord, stemRunes = 4, 6
	var found []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }) {
		runes := []rune(word)
		if slices.ContainsFunc(runes, memory.Unspaced) {
			for i := 1; i < len(runes); i++ {
				found = append(found, string(runes[i-1:i+1]))
			}
		} else if len(word) >= shortestWord {
			found = append(found, string(runes[:min(len(runes), stemRunes)]))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
