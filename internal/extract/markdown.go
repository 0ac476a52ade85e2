package extract

import (
	"slices"
	"strings"
)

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
