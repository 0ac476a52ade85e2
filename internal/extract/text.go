package extract

import (
	"strings"
	"unicode"

	"backstory/internal/memory"
)

const (
	maxTitleRunes       = 300
	maxDescriptionRunes = 300
)

// Text accepts plain text or Markdown. It changes only line endings, control
// characters and invalid UTF-8. The title is that of the front matter, or else
// the first heading.
func Text(text string) (Document, error) {
	if len(text) > MaxTextBytes {
		return Document{}, tooLarge("text", MaxTextBytes)
	}
	text = cleanText(strings.TrimPrefix(text, "\uFEFF"))
	if strings.TrimSpace(text) == "" {
		return Document{}, memory.Errorf(memory.ErrNoText, "there is no text to save")
	}
	matter, body := cutFrontMatter(text)
	title := matterField(matter, "title")
	if title == "" {
		title = firstHeading(body)
	}
	return Document{
		Title:       oneLine(title, maxTitleRunes),
		Description: oneLine(matterField(matter, "description"), maxDescriptionRunes),
		Text:        text,
		Method:      MethodText,
	}, nil
}

// cleanText returns valid UTF-8 whose only control characters are tab and "\n".
func cleanText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\f' || r == '\v' || r == '\u0085':
			return '\n'
		case r != '\n' && r != '\t' && unicode.IsControl(r):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// oneLine collapses white space, and shortens to limit characters, at a word's
// end if one is near.
func oneLine(text string, limit int) string {
	line := make([]rune, 0, min(len(text), limit+1))
	lastSpace := -1
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			if len(line) > 0 && lastSpace != len(line)-1 {
				lastSpace, line = len(line), append(line, ' ')
			}
		case unicode.IsControl(r):
		case len(line) >= limit:
			end := limit - 1
			if lastSpace > limit*3/4 {
				end = min(end, lastSpace)
			}
			return strings.TrimRight(string(line[:end]), " ,;:") + "…"
		default:
			line = append(line, r)
		}
	}
	return strings.TrimSpace(string(line))
}
