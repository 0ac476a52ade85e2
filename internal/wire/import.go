package wire

import (
	"reflect"

	"backstory/internal/memory"
)

// The actions that bring things into the library, and take them out.
var (
	// Import saves a file's sources, and lists its facts for AddGems.
	Import = Action[ImportParams, memory.ImportReport]{
		Name: "library.import", Paged: "facts", Partial: reflect.TypeFor[memory.ImportProgress](),
	}
	AddGems = Action[AddGemsParams, memory.ImportCounts]{Name: "contextEngine.addGems"}
	// Export sends a file in its partial frames. The file is whole only if the reply is a success.
	Export = Action[ExportParams, ExportReply]{Name: "library.export", Partial: reflect.TypeFor[ExportPart]()}
)

// ImportParams holds one of Text, Data and UploadID.
type ImportParams struct {
	// Text is what the user pasted.
	Text *string `json:"text,omitempty"`
	// Data is a whole file; a large one goes through UploadPart instead.
	Data     []byte `json:"data,omitzero"`
	UploadID string `json:"uploadId,omitempty"`

	// Name is the file's name.
	Name string `json:"name,omitempty"`
	// URL is the file's address if it is known, under which a document is saved.
	URL string        `json:"url,omitempty"`
	As  memory.ReadAs `json:"as,omitempty"`
	// InFolder marks a file that came with its folder, whose text is a source unless As says otherwise.
	InFolder bool `json:"inFolder,omitempty"`
	// Forgotten also imports what the user once deleted.
	Forgotten bool `json:"forgotten,omitempty"`
}

// AddGemsParams holds the facts to save.
type AddGemsParams struct {
	Gems []memory.Fact `json:"gems"`
}

// ExportParams says what to export.
type ExportParams struct {
	Format memory.ExportFormat `json:"format,omitempty"`
}

// ExportPart holds the next bytes of the file.
type ExportPart struct {
	Data []byte `json:"data"`
}

// ExportReply describes the file that was sent.
type ExportReply struct {
	// Records counts what it holds, by type: "gem", "source" and so on.
	Records map[string]int `json:"records"`
	Bytes   int64          `json:"bytes"`
}
