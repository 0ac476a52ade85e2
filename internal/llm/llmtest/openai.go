package llmtest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

type openAI struct{}

func (openAI) read(r *http.Request, body []byte) (Request, bool) {
	var sent struct {
		Model    string
		Stream   bool
		Messages []struct{ Content string }
		Format   struct {
			Type   string
			Nested struct{ Schema map[string]any } `json:"json_schema"`
		} `json:"response_format"`
	}
	err := json.Unmarshal(body, &sent)
	request := Request{
		Key: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), model: sent.Model,
		Structured: sent.Format.Type == "json_schema" && sent.Format.Nested.Schema != nil,
	}
	for _, message := range sent.Messages {
		request.Text += message.Content + "\n"
	}
	return request, err == nil && sent.Stream && len(sent.Messages) > 0 && r.URL.Path == "/v1/chat/completions"
}

func (openAI) refusal(fault Fault) (int, string) {
	failure := func(status int, code, message string) (int, string) {
		return status, fmt.Sprintf(`{"error":{"message":%q,"type":"api_error","param":null,"code":%q}}`, message, code)
	}
	switch fault {
	case WrongKey:
		return failure(401, "invalid_api_key", "Incorrect API key provided: "+Key[:12]+"***.")
	case UnknownModel:
		return failure(404, "model_not_found", "The model does not exist.")
	case MinuteLimit:
		return failure(429, "rate_limit_exceeded", "Rate limit reached on requests per min (RPM).")
	case DayLimit:
		return failure(429, "rate_limit_exceeded", "Rate limit reached on requests per day (RPD).")
	case GatewayTimeout:
		return 504, "<html><body>Gateway Time-out</body></html>"
	case Overloaded:
		return failure(503, "overloaded", "The model is overloaded for "+Key+".")
	}
	return 0, ""
}

// piece puts a thought beside each word, which no reader should see.
func (openAI) piece(text string) string {
	return chatChunk(`{"reasoning_content":"Hm. ","content":`+quote(text)+`}`, "null")
}

func (openAI) ending(fault Fault) []string {
	reason := "stop"
	switch fault {
	case Blocked:
		reason = "content_filter"
	case TokenLimit:
		reason = "length"
	}
	return []string{chatChunk(`{"content":null}`, quote(reason)), "[DONE]"}
}

func chatChunk(delta, finish string) string {
	return `{"id":"chatcmpl-1","object":"chat.completion.chunk","choices":[{"index":0,"delta":` + delta + `,"finish_reason":` + finish + `}]}`
}
