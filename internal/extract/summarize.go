package extract

import (
	"math"
	"slices"
	"strings"
	"unicode"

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
