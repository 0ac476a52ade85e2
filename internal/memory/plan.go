package memory

// IntentType is the broad purpose of a prompt.
type IntentType string

// The intent types.
const (
	Shopping       IntentType = "shopping"
	Recommendation IntentType = "recommendation"
	Planning       IntentType = "planning"
	Information    IntentType = "information"
)

// Values lists the intent types.
func (IntentType) Values() []IntentType {
	return []IntentType{Shopping, Recommendation, Planning, Information}
}

// Intent is what a planner made of a prompt.
type Intent struct {
	Type IntentType `json:"type"`
	// Domain is the area of life, such as "food", or nil for none.
	Domain *string `json:"domain"`
	// SemanticTypes always includes Constraint.
	SemanticTypes []SemanticType `json:"semanticTypes"`
	// Kind is the stable name of the kind of request, which a gem can be muted for.
	Kind string `json:"kind"`
	// KindLabel finishes the phrase "Not for ...": "meal ideas".
	KindLabel string `json:"kindLabel"`
}

// Trace shows how a prompt's gems were chosen.
type Trace struct {
	Intent       Intent   `json:"intent"`
	SubQuestions []string `json:"subQuestions"`
	// AICalls counts requests made to a language model.
	AICalls int `json:"aiCalls"`
	// Notice says why the local plan was used although a language model was asked for.
	Notice string `json:"notice,omitempty"`
}

// ChosenGem is a gem picked for a prompt.
type ChosenGem struct {
	Gem
	// Position runs from 1 to 5; related gems share one.
	Position int `json:"position"`
	// Reason says in plain words why the gem fits.
	Reason string `json:"reason"`
	// Tokens estimates the gem's text.
	Tokens int `json:"tokens"`
}

// ScoredGem is a gem found by a search.
type ScoredGem struct {
	Gem
	Score float64 `json:"score"`
}

// Offer asks whether a gem replaces an older one that it seems to contradict.
type Offer struct {
	Gem   Gem `json:"gem"`
	Older Gem `json:"older"`
}
