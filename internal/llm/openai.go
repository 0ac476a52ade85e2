package llm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
)

const (
	chatPath      = "/chat/completions"
	maxEventBytes = 1 << 20
)

// openAI speaks the chat completions API, in the subset that Ollama and llama.cpp share with it.
type openAI struct {
	Endpoint
	key string
}

// chatEvent is a piece of a stream, a whole reply, or an error.
type chatEvent struct {
	Choices []struct {
		Delta, Message struct{ Content, Refusal string }
		FinishReason   string `json:"finish_reason"`
	}
	// Error is an object, or with some servers a string.
	Error any
}

func (o openAI) stream(ctx context.Context, r request, emit func(string) error) error {
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, o.Address+chatPath, bytes.NewReader(o.body(r)))
	if err != nil {
		return err
	}
	post.Header.Set("Content-Type", "application/json")
	if o.key != "" {
		post.Header.Set("Authorization", "Bearer "+o.key)
	}
	response, err := httpClient.Do(post)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK && strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return readEvents(response.Body, emit)
	}

	var whole chatEvent
	err = json.NewDecoder(io.LimitReader(response.Body, maxEventBytes)).Decode(&whole)
	if response.StatusCode != http.StatusOK {
		return chatRefusal(response.StatusCode, whole.Error)
	}
	if err != nil || whole.Choices == nil && whole.Error == nil {
		return errGarbled
	}
	_, err = whole.deliver(emit)
	return err
}

func (o openAI) body(r request) []byte {
	var messages []map[string]string
	if r.system != "" {
		messages = append(messages, map[string]string{"role": "system", "content": r.system})
	}
	body := map[string]any{
		"model": o.Model, "stream": true,
		"messages": append(messages, map[string]string{"role": "user", "content": r.user}),
	}
	if r.schema != nil {
		// Local servers silently ignore a schema that is not nested like this.
		body["response_format"] = map[string]any{
			"type": "json_schema", "json_schema": map[string]any{"name": r.use, "strict": true, "schema": r.schema},
		}
	}
	encoded, _ := json.Marshal(body)
	return encoded
}

// readEvents follows server-sent events, each of which is one line of JSON.
func readEvents(body io.Reader, emit func(string) error) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxEventBytes)
	for lines.Scan() {
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:"))
		if data = bytes.TrimSpace(data); !isData || len(data) == 0 {
			continue
		}
		if string(data) == "[DONE]" {
			return nil
		}
		var event chatEvent
		if json.Unmarshal(data, &event) != nil {
			if !lines.Scan() {
				break // the stream ended within this line
			}
			return errGarbled
		}
		if ended, err := event.deliver(emit); ended || err != nil {
			return err
		}
	}
	return errCut
}

func (e chatEvent) deliver(emit func(string) error) (ended bool, err error) {
	if e.Error != nil {
		return true, chatRefusal(http.StatusOK, e.Error)
	}
	if len(e.Choices) == 0 {
		return false, nil
	}
	choice := e.Choices[0]
	switch err := emit(choice.Delta.Content + choice.Message.Content); {
	case err != nil:
		return true, err
	case choice.FinishReason == "content_filter" || cmp.Or(choice.Delta.Refusal, choice.Message.Refusal) != "":
		return true, errBlocked
	case choice.FinishReason == "length":
		return true, errTooLong
	case choice.FinishReason == "error" || choice.FinishReason == "abort":
		return true, errCut
	}
	return choice.FinishReason != "", nil
}

func chatRefusal(status int, reported any) refusal {
	r := refusal{status: status}
	fields, _ := reported.(map[string]any)
	if r.message, _ = reported.(string); r.message == "" {
		r.message, _ = fields["message"].(string)
	}
	if code, ok := fields["code"].(float64); ok && status == http.StatusOK {
		r.status = int(code)
	}
	r.badKey = fields["code"] == "invalid_api_key"
	r.spent = fields["code"] == "insufficient_quota" || r.status == http.StatusTooManyRequests && strings.Contains(r.message, "per day")
	return r
}
