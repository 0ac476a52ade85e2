package memory

// Stats counts what the library holds.
type Stats struct {
	Gems    int `json:"gems"`
	Sources int `json:"sources"`
	Chunks  int `json:"chunks"`
	// PendingJobs counts work that can run now. It leaves out texts that wait
	// for a missing model.
	PendingJobs int `json:"pendingJobs"`
	// PendingChunks counts the chunks that have no vector yet.
	PendingChunks int `json:"pendingChunks"`
	// FailedJobs counts the sources whose embedding was given up.
	FailedJobs int    `json:"failedJobs"`
	Model      string `json:"model"`
	// Backend is ORT, GO or none.
	Backend string `json:"backend"`
}

// ModelState says whether the embedding model can be used.
type ModelState string

// The model's states. In all but ModelReady, search uses keywords alone.
const (
	ModelReady       ModelState = "ready"
	ModelDownloading ModelState = "downloading"
	ModelMissing     ModelState = "missing"
	ModelFailed      ModelState = "failed"
)

// Values lists the model's states.
func (ModelState) Values() []ModelState {
	return []ModelState{ModelReady, ModelDownloading, ModelMissing, ModelFailed}
}

// ModelStatus describes the embedding model in use.
type ModelStatus struct {
	ID    string     `json:"id"`
	State ModelState `json:"state"`
	// Reason gives the cause and the fix when the model is not ready.
	Reason string `json:"reason,omitempty"`
	// DoneBytes and TotalBytes follow a download.
	DoneBytes  int64 `json:"doneBytes,omitempty"`
	TotalBytes int64 `json:"totalBytes,omitempty"`
}

// ModelChoice is an embedding model that the user can pick.
type ModelChoice struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Bytes       int64  `json:"bytes"`
	Downloaded  bool   `json:"downloaded"`
}
