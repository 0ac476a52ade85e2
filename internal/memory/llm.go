package memory

import "time"

// LLMProvider names the API that a language model is reached through.
type LLMProvider string

// The providers. OpenAICompatible covers Ollama and llama.cpp.
const (
	NoProvider       LLMProvider = "none"
	Gemini           LLMProvider = "gemini"
	OpenAICompatible LLMProvider = "openai"
)

// Values lists the providers.
func (LLMProvider) Values() []LLMProvider { return []LLMProvider{NoProvider, Gemini, OpenAICompatible} }

// LLMSettings choose a language model and what it is used for. The API key is
// kept apart, so that settings can be shown and exported.
type LLMSettings struct {
	Provider LLMProvider `json:"provider"`
	// Model and BaseURL are empty for the provider's defaults.
	Model   string `json:"model"`
	BaseURL string `json:"baseUrl"`

	Answers   bool `json:"answers"`
	Planner   bool `json:"planner"`
	Summaries bool `json:"summaries"`
}

// Uses reports whether a provider is chosen and a use's switch is on.
func (s LLMSettings) Uses(use LLMUse) bool {
	return s.Provider != NoProvider &&
		(use == UseAnswers && s.Answers || use == UsePlanner && s.Planner || use == UseSummaries && s.Summaries)
}

// LLMStatus describes the language model that the settings name.
type LLMStatus struct {
	// Model and Address have the provider's defaults filled in.
	Model   string `json:"model"`
	Address string `json:"address"`
	// Local says that the address is on this machine.
	Local bool `json:"local"`
	// KeyIsSet says that a key was saved for this provider and address.
	KeyIsSet bool `json:"keyIsSet"`
	// Missing says what must be set before a request can be made.
	Missing          string `json:"missing,omitempty"`
	PendingSummaries int    `json:"pendingSummaries,omitempty"`
	// LastFailure is that of a summary, which has no reply to carry it. It stays
	// until a summary or a test succeeds, or the key or the model changes.
	LastFailure *LLMFailure `json:"lastFailure,omitempty"`
}

// LLMUse names what a language model was asked for.
type LLMUse string

// The uses.
const (
	UseAnswers   LLMUse = "answers"
	UsePlanner   LLMUse = "planner"
	UseSummaries LLMUse = "summaries"
	UseTest      LLMUse = "test"
)

// Values lists the uses.
func (LLMUse) Values() []LLMUse { return []LLMUse{UseAnswers, UsePlanner, UseSummaries, UseTest} }

// LLMCause is the stable name of a language model's failure.
type LLMCause string

// The causes.
const (
	CauseNotSetUp    LLMCause = "notSetUp"
	CauseKey         LLMCause = "key"
	CauseNoSuchModel LLMCause = "noSuchModel"
	CauseRateLimit   LLMCause = "rateLimit"
	CauseQuota       LLMCause = "quota"
	CauseTimeout     LLMCause = "timeout"
	CauseUnreachable LLMCause = "unreachable"
	CauseRefused     LLMCause = "refused"
	CauseBlocked     LLMCause = "blocked"
	CauseEmpty       LLMCause = "empty"
	CauseMalformed   LLMCause = "malformed"
	CauseCut         LLMCause = "cut"
)

// Values lists the causes.
func (LLMCause) Values() []LLMCause {
	return []LLMCause{
		CauseNotSetUp, CauseKey, CauseNoSuchModel, CauseRateLimit, CauseQuota, CauseTimeout,
		CauseUnreachable, CauseRefused, CauseBlocked, CauseEmpty, CauseMalformed, CauseCut,
	}
}

// LLMFailure says why a language model gave no result, or only part of one.
type LLMFailure struct {
	Cause LLMCause `json:"cause"`
	// Message is written for the user, and never holds the key.
	Message string    `json:"message"`
	Use     LLMUse    `json:"use"`
	At      time.Time `json:"at"`
}

func (f *LLMFailure) Error() string { return f.Message }

// AnswerState says how a question ended.
type AnswerState string

// The states. With AnswersOff and NothingFound no model was asked.
const (
	Answered     AnswerState = "answered"
	AnswerFailed AnswerState = "failed"
	AnswersOff   AnswerState = "off"
	NothingFound AnswerState = "nothingFound"
)

// Values lists the states.
func (AnswerState) Values() []AnswerState {
	return []AnswerState{Answered, AnswerFailed, AnswersOff, NothingFound}
}

// Answer is research with what a language model made of it. The research is
// whole in every state.
type Answer struct {
	Research
	State AnswerState `json:"state"`
	// Text is untrusted Markdown; after a failure, as much as had come. With
	// NothingFound it is Backstory's own sentence saying so.
	Text string `json:"answer"`
	// Citations holds the numbers of the sources that Text cites, in order of first use.
	Citations []int `json:"citations"`
	// InvalidCitations holds the cited numbers that no source has.
	InvalidCitations []int       `json:"invalidCitations"`
	Model            string      `json:"model,omitempty"`
	Failure          *LLMFailure `json:"failure,omitempty"`
}

// AnswerProgress is a step towards an Answer: first the research, then each
// piece of text to append.
type AnswerProgress struct {
	Research *Research `json:"research,omitempty"`
	Text     string    `json:"text,omitempty"`
}
