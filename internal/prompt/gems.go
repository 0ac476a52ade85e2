package prompt

import (
	"regexp"
	"strings"

	"backstory/internal/memory"
)

const gemsHeading = "Please consider the following personal information about me:"

// gemLine has a tag in lower case and without quotes, which tells it from a
// line that the user began with a mention.
const gemLine = `@[^\sA-Z"“]+ [^\r\n]*`

// gemsBlock allows for what an editor does to blank lines and line ends.
var gemsBlock = pattern(
	`(?:\A|\r\n\r\n|\n\n|\r?\n)` + regexp.QuoteMeta(gemsHeading) + `(?:[ \t]*\r?\n)+` + gemLine + `(?:\r?\n` + gemLine + `)*`)

var plainQuotes = strings.NewReplacer(`"`, "'", "“", "'", "”", "'")

var lineBreaks = pattern(`[ \t]*[\n\v\f\r\x{85}\x{2028}\x{2029}][\s\x{85}\x{2028}\x{2029}]*`)

// WithGems returns the draft followed by the gems, one a line.
func WithGems(draft string, gems []memory.ChosenGem) string {
	if len(gems) == 0 {
		return draft
	}
	lines := []string{draft, "", gemsHeading, ""}
	for _, gem := range gems {
		lines = append(lines, "@"+defuse(tag(gem.Gem)+" "+onOneLine(gem.Gem)))
	}
	return strings.Join(lines, "\n")
}

func onOneLine(gem memory.Gem) string { return lineBreaks().ReplaceAllString(gem.Value, " ") }

func tag(gem memory.Gem) string {
	if len(gem.Collections) == 0 {
		return "general"
	}
	return plainQuotes.Replace(strings.ToLower(strings.Join(strings.Fields(gem.Collections[0]), "_")))
}
