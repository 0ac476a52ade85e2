package llmtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

type gemini struct{}

func (gemini) read(r *http.Request, body []byte) (Request, bool) {
	type content struct{ Parts []struct{ Text string } }
	var sent struct {
		Contents          []content
		SystemInstruction content
		GenerationConfig  struct {
			ResponseMIMEType   string
			ResponseJSONSchema map[string]any
		}
	}
	err := json.Unmarshal(body, &sent)
	model, method, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/v1beta/models/"), ":")
	config := sent.GenerationConfig
	request := Request{
		Key: r.Header.Get("x-goog-api-key"), model: model,
		Structured: config.ResponseMIMEType == "application/json" && config.ResponseJSONSchema != nil,
	}
	for _, c := range append([]content{sent.SystemInstruction}, sent.Contents...) {
		for _, part := range c.Parts {
			request.Text += part.Text + "\n"
		}
	}
	return request, err == nil && len(sent.Contents) > 0 && method == "streamGenerateContent" && r.URL.Query().Get("alt") == "sse"
}

func (gemini) refusal(fault Fault) (int, string) {
	failure := func(code int, status, message, details string) (int, string) {
		return code, fmt.Sprintf(`{"error":{"code":%d,"message":%q,"status":%q,"details":[%s]}}`, code, message, status, details)
	}
	// A daily limit comes with a short retry hint too.
	quota := func(period string) (int, string) {
		return failure(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.",
			`{"@type":"type.googleapis.com/google.rpc.QuotaFailure","violations":[{"quotaId":"GenerateRequests`+period+`PerProjectPerModel-FreeTier"}]},`+
				`{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"21s"}`)
	}
	switch fault {
	case WrongKey:
		return failure(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.",
			`{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"API_KEY_INVALID","domain":"googleapis.com"}`)
	case UnknownModel:
		return failure(404, "NOT_FOUND", "The model is not found for this API version.", "")
	case MinuteLimit:
		return quota("PerMinute")
	case DayLimit:
		return quota("PerDay")
	case GatewayTimeout:
		return failure(504, "DEADLINE_EXCEEDED", "The deadline expired.", "")
	case Overloaded:
		return failure(503, "UNAVAILABLE", "The model is overloaded for "+Key+".", "")
	}
	return 0, ""
}

// piece puts a thought before each word, which no reader should see.
func (gemini) piece(text string) string {
	return `{"candidates":[{"index":0,"content":{"role":"model","parts":[{"text":"Hm. ","thought":true},{"text":` + quote(text) + `}]}}]}`
}

func (gemini) ending(fault Fault) []string {
	reason := "STOP"
	switch fault {
	case Blocked:
		reason = "SAFETY"
	case TokenLimit:
		reason = "MAX_TOKENS"
	}
	return []string{`{"candidates":[{"index":0,"finishReason":"` + reason + `"}],"usageMetadata":{"totalTokenCount":42}}`}
}
