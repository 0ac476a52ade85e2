package importer

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"backstory/internal/memory"
	"backstory/internal/prompt"
)

const (
	// wrapWidth is the length from which a line may have been broken to fit.
	wrapWidth     = 55
	maxEntryLines = 200
)

var (
	bullet    = pattern(`^(?:[-*+–—]\s+|[•◦▪‣·●・]\s*|\(?\d{1,6}[.)]\s+|\d{1,6}[、．）]\s*)(?:\[[ xX]\]\s+)?`)
	dateTag   = pattern(`^\[([^\]]{4,40})\](?:\.|\s*[-–—:])?\s+`)
	heading   = pattern(`^(?:#{1,6}\s+(.*?)[\s#]*|\*\*([^*]+?):?\*\*:?|([^.!?]{1,60})[:：])$`)
	ruleLine  = pattern(`^[-=*_\s]+$`)
	emphasis  = pattern(`\*\*([^*]+)\*\*`)
	personal  = pattern(`(?i)^(?:i|my|we|our|(?:the )?user)\b`)
	codeSigns = pattern(`[{}=<>\\|_]|\(\)|--|;$|^[#$/.]`)
)

// exportHeadings are those of the common prompt that asks an assistant for its
// memory. They make worse collections than the automatic ones.
var exportHeadings = []string{"Instructions", "Identity", "Career", "Projects", "Preferences"}

// entry is a line of a list, with the lines that continue it.
type entry struct {
	line          int
	text, heading string
	date          time.Time
	// marked is set by a bullet, a number or a date.
	marked bool
	// wrapped marks a paragraph that was broken into lines.
	wrapped bool
	fenced  bool
}

// list is a text read as entries.
type list struct {
	entries []entry
	// around holds what is not part of the list, such as an assistant's remarks.
	around []entry
	// titled marks a Markdown document, and code one with a block of it.
	titled, code bool
	// tooLong says that reading stopped at maxFacts entries.
	tooLong bool
}

func parseList(text string) list {
	l := splitEntries(text)
	split := func(keep func(entry) bool) {
		for _, e := range l.entries {
			if !keep(e) {
				l.around = append(l.around, e)
			}
		}
		l.entries = slices.DeleteFunc(l.entries, func(e entry) bool { return !keep(e) })
	}
	fenced := func(e entry) bool { return e.fenced }
	marked := func(e entry) bool { return e.marked }
	if inFence := count(l.entries, fenced); inFence > 0 {
		l.code = 2*count(l.entries, func(e entry) bool { return e.fenced && e.looksLikeCode() }) >= inFence
		split(func(e entry) bool { return e.fenced != l.code || len(l.entries) == inFence })
	}
	if n := count(l.entries, marked); n > 1 && 2*n >= len(l.entries) {
		// A remark opens or closes the list. A line within it has only lost its bullet.
		first := l.entries[slices.IndexFunc(l.entries, marked)].line
		last := first
		for _, e := range l.entries {
			if e.marked {
				last = e.line
			}
		}
		split(func(e entry) bool { return first <= e.line && e.line <= last || e.line == last+1 })
	}
	return l
}

func splitEntries(text string) (l list) {
	var section, fence string
	number, open := 0, false // open says that the line above belongs to the last entry
	for raw := range strings.Lines(withoutFrontMatter(prompt.Strip(tidy(text)))) {
		if number++; len(l.entries) > maxFacts {
			return list{tooLong: true}
		}
		line := strings.TrimSpace(raw)
		e := newEntry(number, line)
		e.heading, e.fenced = section, fence != ""
		continues := open && !e.marked
		open = false
		switch title, isHeading := headingOf(line, e); {
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			if section = ""; fence == "" {
				fence = line[:3]
			} else if fence == line[:3] {
				fence = ""
			}
		case ruleLine().MatchString(line) && continues && !l.entries[len(l.entries)-1].marked && len(line) > 3:
			section = l.entries[len(l.entries)-1].text // an underlined heading
			l.entries, l.titled = l.entries[:len(l.entries)-1], true
		case e.text == "" || ruleLine().MatchString(line):
		case isHeading:
			section, l.titled = title, l.titled || line[0] == '#'
		case continues && l.entries[len(l.entries)-1].continuedBy(raw, e.text):
			last := &l.entries[len(l.entries)-1]
			last.text, last.wrapped, open = last.text+" "+e.text, !last.marked, number-last.line < maxEntryLines
		default:
			l.entries, open = append(l.entries, e), true
		}
	}
	return l
}

// withoutFrontMatter blanks a note's leading metadata, and keeps the line numbers.
func withoutFrontMatter(text string) string {
	if rest, opened := strings.CutPrefix(text, "---\n"); opened {
		if matter, body, closed := strings.Cut(rest, "\n---\n"); closed && metadataLine().MatchString(matter) {
			return strings.Repeat("\n", strings.Count(matter, "\n")+3) + body
		}
	}
	return text
}

func newEntry(number int, line string) entry {
	e := entry{line: number, text: line[len(bullet().FindString(line)):]}
	if tag := dateTag().FindStringSubmatch(e.text); tag != nil {
		var dated bool
		if e.date, dated = parseDate(tag[1]); dated || undated().MatchString(tag[1]) {
			e.text = e.text[len(tag[0]):]
		}
	}
	e.marked = len(e.text) < len(line)
	if strings.Contains(e.text, "**") {
		e.text = emphasis().ReplaceAllString(e.text, "$1")
	}
	return e
}

// undated matches what stands in for a date that is not known, or not readable.
var undated = pattern(`(?i)^(?:(?:date )?unknown(?: date)?|no date|undated|[\d./ -]{6,})$`)

func headingOf(line string, e entry) (string, bool) {
	if name := strings.TrimRight(e.text, ":"); memory.ContainsFold(exportHeadings, name) {
		return name, true
	}
	if parts := heading().FindStringSubmatch(line); parts != nil && !e.marked {
		return strings.Trim(parts[1]+parts[2]+parts[3], "*: "), true
	}
	return "", false
}

// continuedBy reports whether the next line goes on with the entry: by its
// indent, or because a long line broke off in mid-sentence.
func (e entry) continuedBy(raw, text string) bool {
	if e.marked && (strings.HasPrefix(raw, "  ") || raw[0] == '\t') {
		return true
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(e.text)
	return len(e.text) >= wrapWidth && !unicode.Is(unicode.Sentence_Terminal, last) && !personal().MatchString(text) &&
		(unicode.IsLower(first) || last == ',' || e.wrapped)
}

func (e entry) looksLikeCode() bool {
	first, _ := utf8.DecodeRuneInString(e.text)
	return !e.marked && !personal().MatchString(e.text) && (unicode.IsLower(first) || codeSigns().MatchString(e.text))
}

func endsSentence(e entry) bool {
	last, _ := utf8.DecodeLastRuneInString(e.text)
	return unicode.Is(unicode.Sentence_Terminal, last)
}

func count(entries []entry, counts func(entry) bool) (n int) {
	for _, e := range entries {
		if counts(e) {
			n++
		}
	}
	return n
}

func (r *reader) readList(l list) error {
	if r.found("list"); l.tooLong {
		return errManyFacts
	}
	for _, e := range l.around {
		r.report.Skip(e.text, "text around the list")
	}
	// A single heading is the list's title.
	grouped := slices.ContainsFunc(l.entries, func(e entry) bool { return e.heading != l.entries[0].heading })
	for _, e := range l.entries {
		fact := memory.Fact{CreatedAt: e.date}
		if grouped && len(strings.Fields(e.heading)) <= 4 && len(e.heading) <= memory.MaxCollectionLength &&
			!memory.ContainsFold(exportHeadings, e.heading) {
			fact.Collections = []string{e.heading}
		}
		for _, fact.Value = range e.facts() {
			if err := r.fact(fmt.Sprintf("line %d", e.line), fact); err != nil {
				return err
			}
		}
	}
	return nil
}

// facts returns an entry whole, and a long paragraph sentence by sentence.
func (e entry) facts() []string {
	if e.marked || e.fenced || memory.EstimateTokens(e.text) <= shortEntry {
		return []string{e.text}
	}
	return sentences(e.text)
}
