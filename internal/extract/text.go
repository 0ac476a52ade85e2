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

// cutFrontMatter separates a leading YAML or TOML block from the body.
func cutFrontMatter(text string) (matter, body string) {
	for _, fence := range []string{"---", "+++"} {
		if rest, opened := strings.CutPrefix(text, fence+"\n"); opened {
			if matter, body, closed := strings.Cut(rest, "\n"+fence); closed && strings.ContainsAny(matter, ":=") {
				return matter, body
			}
		}
	}
	return "", text
}

// matterField reads one top-level string, which may go on over indented lines.
func matterField(matter, name string) string {
	var parts []string
	for line := range strings.Lines(matter) {
		if parts != nil {
			if line[0] != ' ' && line[0] != '\t' {
				break
			}
			parts = append(parts, strings.TrimSpace(line))
		} else if at := strings.IndexAny(line, ":="); at > 0 && strings.EqualFold(strings.TrimRight(line[:at], " "), name) {
			parts = []string{strings.TrimSpace(line[at+1:])}
			if strings.Trim(parts[0], ">|+-") == "" {
				parts[0] = ""
			}
		}
	}
	value := strings.TrimSpace(strings.Join(parts, " "))
	if n := len(value); n >= 2 && value[0] == value[n-1] && (value[0] == '"' || value[0] == '\'') {
		return strings.NewReplacer(`\"`, `"`, `''`, `'`).Replace(value[1 : n-1])
	}
	return value
}

func firstHeading(body string) string {
	inCode, previous, run := false, "", 0
	for line := range strings.Lines(body) {
		trimmed := strings.TrimSpace(line)
		if isFence(trimmed) {
			inCode = !inCode
		}
		if inCode || trimmed == "" {
			run = 0
			continue
		}
		if title, ok := headingText(line); ok {
			return title
		}
		if run == 1 && isRule(trimmed) && !isRule(previous) {
			return previous
		}
		previous, run = trimmed, run+1
	}
	return ""
}

func headingText(line string) (title string, ok bool) {
	title = strings.TrimLeft(line, "#")
	level := len(line) - len(title)
	if level < 1 || level > 6 || !strings.HasPrefix(title, " ") {
		return "", false
	}
	title = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(title), " "+line[:level]))
	return title, title != ""
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")
}

func isRule(line string) bool {
	return len(line) >= 3 && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "")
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
