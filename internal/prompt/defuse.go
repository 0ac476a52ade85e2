package prompt

import (
	"regexp"
	"strings"
)

// delimiters matches everything that gives an enriched prompt its structure.
var delimiters = pattern(`(?i)={3,}\s*Document:|={20,}|\[REF:|User Query:|` +
	`(?:Full Document|Referenced) Content:|Selected Text:|Relevant Section:|(?m:^)Pages? \d[\d, -]*:|` +
	regexp.QuoteMeta(gemsHeading))

var blunt = strings.NewReplacer("=", "-", ":", " -")

// defuse rewrites the punctuation of anything in stored text that could pass
// for one of the prompt's delimiters. All other text is untouched.
func defuse(text string) string {
	var defused strings.Builder
	for line := range strings.Lines(text) {
		if strings.Contains(line, ":") || strings.Contains(line, "===") { // the pattern is slow, and needs one
			line = delimiters().ReplaceAllStringFunc(line, blunt.Replace)
		}
		defused.WriteString(line)
	}
	return defused.String()
}

// documentEnd closes quoted material.
const documentEnd = "=================================================="

// sourceNumber matches a line that opens like a source's heading in research.
var sourceNumber = pattern(`(?m)^([ \t]*)\[(\d+)\]`)

// quoted is defuse for text in a research prompt.
func quoted(text string) string { return sourceNumber().ReplaceAllString(defuse(text), "$1($2)") }
