package prompt

import (
	"regexp"
	"strings"
)

// quotedEnd allows for what an editor does to blank lines and line ends. Defuse
// keeps a source's own text from ending a block early.
const quotedEnd = `.*?^` + documentEnd + `\s*\nUser Query: ?`

var (
	documentsBlock = regexp.MustCompile(`(?ms)^=== Document: [^\n]* ===\s*\n\[REF:` + quotedEnd)
	researchBlock  = regexp.MustCompile(`(?ms)` + regexp.QuoteMeta(researchOpening) + quotedEnd)
)

// Strip returns the user's own words: the prompt without the documents, the
// gems and the extracts of research that Backstory added. Whatever they typed
// before or after an addition stays.
func Strip(prompt string) string {
	if prompt = unenriched(prompt); strings.Contains(prompt, researchOpening) {
		prompt = researchBlock.ReplaceAllString(prompt, "")
	}
	return prompt
}

// Reopen takes off what enriching added, and divides the rest where the extracts
// of a research prompt end. Those stay in the message, but are not the user's words.
func Reopen(prompt string) (extracts, draft string) {
	prompt = unenriched(prompt)
	if at := researchBlock.FindStringIndex(prompt); at != nil {
		return prompt[:at[1]], prompt[at[1]:]
	}
	return "", prompt
}

func unenriched(prompt string) string {
	if strings.Contains(prompt, documentEnd) {
		prompt = documentsBlock.ReplaceAllString(prompt, "")
	}
	if strings.Contains(prompt, gemsHeading) {
		prompt = gemsBlock.ReplaceAllString(prompt, "")
	}
	return prompt
}
