package memory

// Research is a question with the passages that bear on it, packed for a
// language model.
type Research struct {
	// Sources lists each parent once, in rank order. It is empty when nothing
	// covers the question.
	Sources []CitedSource `json:"sources"`
	// Matches maps each source's id to the chunks that were packed.
	Matches     map[string][]string `json:"matches"`
	Batches     []Batch             `json:"batches"`
	TotalTokens int                 `json:"totalTokens"`
	Prompt      string              `json:"prompt"`
}

// CitedSource is a source as research uses it.
type CitedSource struct {
	FoundSource
	// Number is how the prompt cites it: [1].
	Number int `json:"number"`
	// Cost is the estimated tokens that it takes in the batches.
	Cost int `json:"cost"`
}

// Batch is a part of a research prompt.
type Batch struct {
	ContextIDs []string `json:"contextIds"`
	Text       string   `json:"text"`
	Tokens     int      `json:"tokens"`
}
