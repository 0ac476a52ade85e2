package wire

import (
	"reflect"

	"backstory/internal/memory"
)

// The actions on the language model. Its settings are Settings.LLM.
var (
	// Answer succeeds with the research even when the model fails.
	Answer = Action[ResearchParams, memory.Answer]{Name: "sources.answer", Partial: reflect.TypeFor[memory.AnswerProgress]()}

	GetLLMStatus = Action[None, LLMStatusReply]{Name: "llm.status"}
	SetLLMKey    = Action[SetLLMKeyParams, LLMStatusReply]{Name: "llm.setKey"}
	// TestLLM makes one small request with the saved settings, whatever the switches say.
	TestLLM = Action[None, TestLLMReply]{Name: "llm.test"}
)

// LLMStatusReply describes the language model in use.
type LLMStatusReply struct {
	Status memory.LLMStatus `json:"status"`
}

// SetLLMKeyParams holds the API key for the provider and address that the
// settings name now. An empty key removes the saved one.
type SetLLMKeyParams struct {
	Key string `json:"key"`
}

// TestLLMReply has no Failure if the model answered as asked.
type TestLLMReply struct {
	Model        string             `json:"model"`
	Milliseconds int64              `json:"milliseconds"`
	Failure      *memory.LLMFailure `json:"failure,omitempty"`
}
