package llm

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/genai"
)

// gemini calls generateContent, which unlike the Interactions API keeps no conversation.
type gemini struct {
	Endpoint
	key string
}

func (g gemini) stream(ctx context.Context, r request, emit func(string) error) error {
	// Each of these is given, or the SDK would take it from the environment.
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		APIKey: g.key, Backend: genai.BackendGeminiAPI, HTTPClient: httpClient,
		HTTPOptions: genai.HTTPOptions{BaseURL: g.Address, APIVersion: "v1beta"},
	})
	if err != nil {
		return errors.New("the Gemini client could not be set up") // the SDK's error prints its configuration
	}
	config := &genai.GenerateContentConfig{ThinkingConfig: leastThinking(g.Model), AutomaticContinuation: new(false)}
	if r.system != "" {
		config.SystemInstruction = genai.NewContentFromText(r.system, genai.RoleUser)
	}
	if r.schema != nil {
		config.ResponseMIMEType, config.ResponseJsonSchema = "application/json", r.schema
	}
	for chunk, err := range client.Models.GenerateContentStream(ctx, g.Model, genai.Text(r.user), config) {
		if err != nil {
			return geminiError(err)
		}
		if chunk.PromptFeedback != nil && chunk.PromptFeedback.BlockReason != "" {
			return errBlocked
		}
		if len(chunk.Candidates) == 0 || chunk.Candidates[0] == nil {
			continue
		}
		if err := emit(spokenText(chunk.Candidates[0].Content)); err != nil {
			return err
		}
		if reason := chunk.Candidates[0].FinishReason; reason != "" && reason != genai.FinishReasonUnspecified {
			return geminiEnding(reason)
		}
	}
	return errCut
}

// leastThinking is the quickest level that a model accepts: only Flash-Lite is
// sure to take the minimal one, and models before Gemini 3 take none.
func leastThinking(model string) *genai.ThinkingConfig {
	switch {
	case !strings.Contains(model, "gemini-") || strings.Contains(model, "gemini-2."):
		return nil
	case strings.Contains(model, "flash-lite"):
		return &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevelMinimal}
	default:
		return &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevelLow}
	}
}

func spokenText(content *genai.Content) string {
	var text strings.Builder
	if content != nil {
		for _, part := range content.Parts {
			if part != nil && !part.Thought {
				text.WriteString(part.Text)
			}
		}
	}
	return text.String()
}

func geminiEnding(reason genai.FinishReason) error {
	switch reason {
	case genai.FinishReasonStop:
		return nil
	case genai.FinishReasonMaxTokens:
		return errTooLong
	case genai.FinishReasonSafety, genai.FinishReasonRecitation, genai.FinishReasonLanguage,
		genai.FinishReasonBlocklist, genai.FinishReasonProhibitedContent, genai.FinishReasonSPII:
		return errBlocked
	default:
		return errCut
	}
}

func geminiError(err error) error {
	if api, ok := errors.AsType[genai.APIError](err); ok {
		// A wrong key comes as a 400, and a daily limit differs from a minute's only in its quota's id.
		details := fmt.Sprint(api.Details)
		return refusal{
			status: api.Code, message: api.Message, spent: strings.Contains(details, "PerDay"),
			badKey: strings.Contains(details, "API_KEY_INVALID") || strings.Contains(api.Message, "API key"),
		}
	}
	// The SDK has no type for a chunk that it cannot read.
	if strings.Contains(err.Error(), "iterateResponseStream") || strings.Contains(err.Error(), "unmarshal") {
		return errGarbled
	}
	return err
}
