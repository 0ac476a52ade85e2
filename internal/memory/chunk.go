package memory

import "fmt"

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
	return fmt.Sprintf("%s:%x", contextID, uint64(key))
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
