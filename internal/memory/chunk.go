package memory

import (
	"strconv"
	"strings"
	"unicode"
)

// TitleInChunk is the length to which a title is cut when it is indexed with a chunk.
const TitleInChunk = 160

// ChunkKey tells a chunk from the others of its source. It is a digest of what
// is embedded, so it survives edits to the rest of the page.
type ChunkKey uint64

// Chunk is a passage of a source's text, by byte offsets.
type Chunk struct {
	Key     ChunkKey `json:"key"`
	Start   int      `json:"start"`
	End     int      `json:"end"`
	Page    int      `json:"page,omitempty"`
	Heading string   `json:"heading,omitempty"`
}

// ChunkID is a chunk's id in the protocol and in the keyword index.
func ChunkID(contextID string, key ChunkKey) string {
	return ChunkIDPrefix(contextID) + strconv.FormatUint(uint64(key), 16)
}

// ChunkIDPrefix is what the ids of one source's chunks, and no others, start with.
func ChunkIDPrefix(contextID string) string { return contextID + ":" }

// SplitChunkID undoes ChunkID.
func SplitChunkID(chunkID string) (contextID string, key ChunkKey) {
	contextID, digits, _ := strings.Cut(chunkID, ":")
	number, _ := strconv.ParseUint(digits, 16, 64)
	return contextID, ChunkKey(number)
}

// Body is the bulk of a source, which stays on disk until it is needed.
type Body struct {
	// Text is the page's own text, and then each selection that is not in it.
	Text string `json:"-"`
	// PageEnd is where the page's own text ends.
	PageEnd int `json:"pageEnd"`
	// PageStarts holds the offset of each PDF page.
	PageStarts []int       `json:"pageStarts,omitempty"`
	Chunks     []Chunk     `json:"chunks"`
	Selections []Selection `json:"selections,omitempty"`
}

// IndexedText is what both indexes see of a chunk. The title and heading say
// what a passage is about when it does not.
func (b Body) IndexedText(title string, c Chunk) string {
	text := b.Text[c.Start:c.End]
	for _, context := range []string{c.Heading, Shorten(title, TitleInChunk)} {
		if !strings.Contains(text, context) {
			text = context + "\n" + text
		}
	}
	return text
}

// Shorten puts text on one line of at most length characters.
func Shorten(text string, length int) string {
	head := strings.ToValidUTF8(text[:min(len(text), 16*length)], "")
	line := []rune(strings.Join(strings.FieldsFunc(head, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	if len(line) <= length {
		return string(line)
	}
	return string(line[:length-1]) + "…"
}
