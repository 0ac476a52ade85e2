package prompt

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"backstory/internal/memory"
)

const (
	// maxMentions bounds the candidates looked up in one draft.
	maxMentions       = 100
	maxMentionNotices = 5
)

// mentionStart matches code, in which an @ is no mention, or the start of a mention.
var mentionStart = pattern("(?s:```.*?(?:```|\\z))|`[^`\n]*`" + `|\[REF:(\w{1,40})\]|@["“]([^"”\n]{1,400})["”]|@[^\s@]`)

// Mentions is a draft with its mentions resolved.
type Mentions struct {
	// Draft has a [REF:id] in place of each mention of a source, and Spoken its title.
	Draft, Spoken string
	// Sources holds the ids, each once, in the draft's order.
	Sources []string
	Notices []memory.Notice
}

// ResolveMentions finds `@Title`, `@"Title with spaces"` and `[REF:id]`. Without
// quotes the longest title wins. A mention that is unknown, ambiguous or of a
// source that the user removed stays as typed.
func ResolveMentions(draft string, sources iter.Seq[*memory.Source], removed func(contextID string) bool) Mentions {
	resolved := Mentions{Draft: draft, Spoken: draft}
	if !strings.Contains(draft, "@") && !strings.Contains(draft, "[REF:") {
		return resolved
	}
	var written, spoken strings.Builder
	copied := 0
	for at := range possibleMentions(draft) {
		start, end := at[0], at[1]
		if start < copied {
			continue
		}
		var matches []*memory.Source
		switch {
		case at[2] >= 0:
			matches = filter(sources, func(s *memory.Source) bool { return s.ContextID == draft[at[2]:at[3]] })
		case at[4] >= 0:
			title := norm.NFC.String(oneLine(draft[at[4]:at[5]]))
			matches = filter(sources, func(s *memory.Source) bool { return strings.EqualFold(norm.NFC.String(s.Title), title) })
		default:
			var length int
			matches, length = longestTitle(draft[start+1:], sources)
			end = start + 1 + length
		}
		if len(matches) != 1 {
			resolved.notice(draft[start:end], len(matches))
			continue
		}
		if id := matches[0].ContextID; !removed(id) {
			written.WriteString(draft[copied:start] + ref(id))
			spoken.WriteString(draft[copied:start] + matches[0].Title)
			if copied = end; !slices.Contains(resolved.Sources, id) {
				resolved.Sources = append(resolved.Sources, id)
			}
		}
	}
	resolved.Draft, resolved.Spoken = written.String()+draft[copied:], spoken.String()+draft[copied:]
	return resolved
}

// possibleMentions yields the first matches of mentionStart that are neither
// code nor inside a word.
func possibleMentions(draft string) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for from, found := 0, 0; found < maxMentions; {
			at := mentionStart().FindStringSubmatchIndex(draft[from:])
			if at == nil {
				return
			}
			for i := range at {
				if at[i] >= 0 {
					at[i] += from
				}
			}
			from = at[1]
			if start := at[0]; draft[start] == '`' || draft[start] == '@' && insideWord(draft[:start]) {
				continue
			}
			if found++; !yield(at) {
				return
			}
		}
	}
}

// insideWord tells the @ of an email address or a path by the text before it.
func insideWord(before string) bool {
	r, _ := utf8.DecodeLastRuneInString(before)
	return inSpacedWord(r) || strings.ContainsRune("/._+-@", r)
}

func inSpacedWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !memory.Unspaced(r) && !unicode.Is(unicode.Hangul, r)
}

// longestTitle returns the sources whose title the text starts with, and its
// length. With none, the length is that of the first word.
func longestTitle(text string, sources iter.Seq[*memory.Source]) (matches []*memory.Source, length int) {
	for source := range sources {
		title := norm.NFC.String(source.Title) // as it is typed; a file's name on macOS is decomposed
		n := len(title)
		if n < max(length, 1) || n > len(text) || !strings.EqualFold(text[:n], title) {
			continue
		}
		last, _ := utf8.DecodeLastRuneInString(title)
		if next, _ := utf8.DecodeRuneInString(text[n:]); inSpacedWord(last) && inSpacedWord(next) {
			continue
		}
		if n > length {
			matches, length = nil, n
		}
		matches = append(matches, source)
	}
	if matches == nil {
		word := text[:min(len(text), 120)]
		if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
			word = word[:end]
		}
		length = len(strings.TrimRight(word, ".,;:!?)"))
	}
	return matches, length
}

func filter(sources iter.Seq[*memory.Source], keep func(*memory.Source) bool) (kept []*memory.Source) {
	for source := range sources {
		if keep(source) {
			kept = append(kept, source)
		}
	}
	return kept
}

func (m *Mentions) notice(typed string, matches int) {
	notice := memory.Notice{Kind: memory.UnknownMention, Message: typed + " is not one of your sources, so it stays as typed."}
	if matches > 1 {
		notice = memory.Notice{
			Kind:    memory.AmbiguousMention,
			Message: fmt.Sprintf("%s is the title of %d sources, so it stays as typed. Pick one from the @ list.", typed, matches),
		}
	}
	if len(m.Notices) < maxMentionNotices && !slices.Contains(m.Notices, notice) {
		m.Notices = append(m.Notices, notice)
	}
}

// MentionOf returns what to type for a source. A title that others share, or
// that quotes cannot hold, needs the id.
func MentionOf(source *memory.Source, shared bool) string {
	if shared || strings.ContainsAny(source.Title, "\"“”`") {
		return ref(source.ContextID)
	}
	return `@"` + source.Title + `"`
}
