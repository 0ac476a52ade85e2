package prompt

import (
	"iter"
	"regexp"
	"strings"

	"backstory/internal/memory"
)

// quotedEnd allows for what an editor does to blank lines and line ends. defuse
// keeps a source's own text from ending a block early.
const quotedEnd = `.*?^` + documentEnd + `\s*\n` + queryLabel + `?`

var (
	documentsBlock = pattern(`(?ms)^=== Document: [^\n]* ===\s*\n\[REF:` + quotedEnd)
	researchBlock  = pattern(`(?ms)` + regexp.QuoteMeta(researchOpening) + quotedEnd)
)

// Strip returns the user's own words: the prompt without the documents, the
// gems and the extracts of research that Backstory added. Whatever they typed
// before or after an addition stays.
func Strip(prompt string) string {
	if prompt = unenriched(prompt); strings.Contains(prompt, researchOpening) {
		prompt = researchBlock().ReplaceAllString(prompt, "")
	}
	return prompt
}

// Reopen takes off what enriching added, and divides the rest where the extracts
// of a research prompt end. Those stay in the message, but are not the user's words.
// If the user typed on from the end of the last gem, that line is now their own.
func Reopen(prompt string, gems iter.Seq[*memory.Gem]) (extracts, draft string) {
	if at := strings.LastIndex(prompt, gemsHeading); at >= 0 {
		block := gemsBlock().FindString(prompt[at:])
		_, last, _ := strings.Cut(block[strings.LastIndex(block, "\n")+1:], " ")
		if end := at + len(block); continuesGem(strings.TrimSpace(last), gems) {
			prompt = prompt[:end] + "\n\n" + last + prompt[end:]
		}
	}
	prompt = unenriched(prompt)
	if at := researchBlock().FindStringIndex(prompt); at != nil {
		return prompt[:at[1]], prompt[at[1]:]
	}
	return "", prompt
}

// continuesGem reports whether a line starts as one of the gems, and is none of them.
func continuesGem(line string, gems iter.Seq[*memory.Gem]) (continues bool) {
	for gem := range gems {
		if line == gem.Value {
			return false
		}
		continues = continues || strings.HasPrefix(line, gem.Value)
	}
	if continues {
		for gem := range gems {
			if line == defuse(onOneLine(*gem)) {
				return false
			}
		}
	}
	return continues
}

func unenriched(prompt string) string {
	if strings.Contains(prompt, documentEnd) {
		prompt = documentsBlock().ReplaceAllString(prompt, "")
	}
	if strings.Contains(prompt, gemsHeading) {
		prompt = gemsBlock().ReplaceAllString(prompt, "")
	}
	return prompt
}
