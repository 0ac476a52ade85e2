package memory

// Settings are the user's choices, kept in the library. An update names only
// the fields that change.
type Settings struct {
	// Model is the embedding model's id.
	Model string `json:"model,omitempty"`
	// ModelFolder, if set, holds the model's files in place of the download.
	ModelFolder string `json:"modelFolder,omitempty"`
}
