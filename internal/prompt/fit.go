package prompt

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"backstory/internal/memory"
)

const (
	gap = "\n\n[…]\n\n"
	// minExcerptTokens is the least that is worth sending of a passage.
	minExcerptTokens = 30
)

// Candidate is a piece of a source that a message would like to carry.
type Candidate struct {
	// Context has all but what depends on how much fits: content and metadata.
	memory.Context
	// Text is the text that Chunks point into, in its order.
	Text   string
	Chunks []memory.Chunk
	// Rank returns chunks' keys, best for the prompt first. It is called only if
	// the piece has to be reduced, and may leave chunks out.
	Rank func() []memory.ChunkKey
}

// Fit turns candidates into contexts that take at most budget tokens when
// written, in the candidates' order. References and selections are served
// first; within each group, what a small piece leaves goes to the larger ones.
// No chunk is sent twice, and every cut has a notice.
func Fit(candidates []Candidate, budget int) ([]memory.Context, []memory.Notice) {
	f := fitter{left: budget - memory.EstimateTokens(queryLabel), sent: map[string]map[memory.ChunkKey]bool{}}
	fitted := make([]memory.Context, len(candidates))
	for _, first := range []bool{true, false} {
		var group []int
		sizes := map[int]int{}
		for i, c := range candidates {
			if first == (c.Type == memory.Reference || c.Type == memory.TextSelection) {
				group, sizes[i] = append(group, i), c.Size()
			}
		}
		slices.SortStableFunc(group, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
		for n, i := range group {
			fitted[i] = f.fit(candidates[i], f.left/(len(group)-n))
		}
	}
	return slices.DeleteFunc(fitted, func(c memory.Context) bool { return c.Content == "" }), f.notices
}

type fitter struct {
	left int
	// sent has an entry for each document in the message, with its chunks so far.
	sent    map[string]map[memory.ChunkKey]bool
	notices []memory.Notice
}

// fit returns a context without content if the candidate is left out.
func (f *fitter) fit(c Candidate, share int) memory.Context {
	sent, opened := f.sent[c.ContextID]
	c.Chunks = slices.DeleteFunc(slices.Clone(c.Chunks), func(chunk memory.Chunk) bool { return sent[chunk.Key] })
	if len(c.Chunks) == 0 {
		return memory.Context{}
	}
	// The label is costed at its longest, before it is known which pages fit.
	frame := memory.EstimateTokens("Full Document Content:\n\n\n")
	if c.Type == memory.PageRange {
		frame += memory.EstimateTokens(pageList(c.Pages))
	}
	if !opened {
		sent, frame = map[memory.ChunkKey]bool{}, frame+memory.EstimateTokens(documentHeading(c.Context)+documentEnd+"\n\n")
	}

	// When even shares are too small to say anything, the first in line gets more.
	room := min(max(share-frame, minExcerptTokens), f.left-frame)
	var context memory.Context
	chunks, whole := c.Chunks, c.Size()
	if whole <= 2*max(room, minExcerptTokens) { // a book is not written out only to be measured
		context = c.with(chunks)
		whole = context.Metadata.TokenCount
	}
	if whole > room {
		if room < minExcerptTokens {
			f.notify(memory.LeftOut, c, "%q was left out: there is no room under the token limit.", c.Title)
			return memory.Context{}
		}
		context, chunks = c.reduce(room)
		context.Metadata.ReducedFrom = whole
		f.notify(memory.Reduced, c, "%q is too long for the token limit, so only its best-matching passages are included (about %d of %d tokens).",
			c.Title, context.Metadata.TokenCount, whole)
	}
	for _, chunk := range chunks {
		sent[chunk.Key] = true
	}
	f.sent[c.ContextID] = sent
	f.left -= frame + context.Metadata.TokenCount
	return context
}

func (f *fitter) notify(kind memory.NoticeKind, c Candidate, format string, args ...any) {
	f.notices = append(f.notices, memory.Notice{Kind: kind, ID: c.ID, Message: fmt.Sprintf(format, args...)})
}

// Size is about how many tokens the candidate's chunks take.
func (c Candidate) Size() (tokens int) {
	for _, chunk := range c.Chunks {
		tokens += memory.EstimateTokens(c.Text[chunk.Start:chunk.End])
	}
	return tokens
}

// reduce keeps the best chunks that fit in room, or the start of the very best.
func (c Candidate) reduce(room int) (memory.Context, []memory.Chunk) {
	ranks := map[memory.ChunkKey]int{}
	for i, key := range c.Rank() {
		ranks[key] = math.MinInt + i // below the zero of every unranked chunk
	}
	chunks := slices.SortedStableFunc(slices.Values(c.Chunks), func(a, b memory.Chunk) int { return cmp.Compare(ranks[a.Key], ranks[b.Key]) })

	var kept []memory.Chunk
	left := room
	for _, chunk := range chunks {
		tokens := memory.EstimateTokens(defuse(c.Text[chunk.Start:chunk.End]) + gap)
		if tokens <= left {
			kept, left = append(kept, chunk), left-tokens
		} else if len(kept) == 0 || left < minExcerptTokens {
			break
		}
	}
	if len(kept) == 0 {
		kept = chunks[:1]
	}
	slices.SortFunc(kept, func(a, b memory.Chunk) int { return cmp.Compare(a.Start, b.Start) })
	context := c.with(kept)
	setContent(&context, cut(context.Content, room))
	return context, kept
}

// with returns the context that holds some of the candidate's chunks, given in
// the text's order. A gap between two is marked.
func (c Candidate) with(chunks []memory.Chunk) memory.Context {
	context := c.Context
	var content strings.Builder
	for i, chunk := range chunks {
		if i > 0 {
			between := c.Text[chunks[i-1].End:chunk.Start]
			if strings.TrimSpace(between) != "" {
				between = gap
			}
			content.WriteString(between)
		}
		content.WriteString(c.Text[chunk.Start:chunk.End])
		if pages := &context.Metadata.Pages; chunk.Page > 0 && !slices.Contains(*pages, chunk.Page) {
			*pages = append(*pages, chunk.Page)
		}
	}
	setContent(&context, defuse(content.String()))
	if context.Metadata.CharacterRange == (memory.Range{}) {
		start, end := chunks[0].Start, chunks[len(chunks)-1].End
		first := utf8.RuneCountInString(c.Text[:start])
		context.Metadata.CharacterRange = memory.Range{Start: first, End: first + utf8.RuneCountInString(c.Text[start:end])}
	}
	return context
}

func setContent(context *memory.Context, content string) {
	context.Content = content
	context.Metadata.TokenCount, context.Metadata.Checksum = memory.EstimateTokens(content), memory.Checksum(content)
}
