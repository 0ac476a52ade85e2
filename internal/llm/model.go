// Package llm owns the opt-in language models: how each provider is reached,
// what each use asks of it, and how its failures are worded. It is the only
// importer of the Gemini SDK.
package llm

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"backstory/internal/memory"
)

const (
	// longestRequest ends a reply that keeps coming.
	longestRequest = 10 * time.Minute
	maxJSONBytes   = 4 << 10
)

// provider is one API.
type provider interface {
	// stream makes one request, never retried, and passes emit each piece of the
	// reply; an empty piece is a sign of life. It returns nil only if the model
	// came to its natural end.
	stream(ctx context.Context, r request, emit func(text string) error) error
}

// request is one turn of conversation.
type request struct {
	use          memory.LLMUse
	system, user string
	// schema, if set, is the JSON Schema that the reply must follow.
	schema map[string]any
	// maxBytes is enforced here, since servers disagree on how a limit is named
	// and on whether thinking counts towards it.
	maxBytes int
}

// httpClient follows no redirect, which could carry the key to another address.
var httpClient = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Model is a language model at its endpoint. Its methods fail with a
// *memory.LLMFailure, or with context.Canceled.
type Model struct {
	endpoint Endpoint
	key      string
	provider provider
	// patience is the longest silence before or within a reply.
	patience time.Duration
	requests atomic.Int32
}

// New returns the model at an endpoint. It makes no request.
func New(endpoint Endpoint, key string) *Model {
	if endpoint.Provider == memory.Gemini {
		return &Model{endpoint: endpoint, key: key, provider: gemini{endpoint, key}, patience: 30 * time.Second}
	}
	// A local server may have to load the model, then read the prompt on a CPU.
	return &Model{endpoint: endpoint, key: key, provider: openAI{endpoint, key}, patience: 3 * time.Minute}
}

// Name returns the model's name.
func (m *Model) Name() string { return m.endpoint.Model }

// Requests counts the requests that have left for the model, answered or not.
func (m *Model) Requests() int { return int(m.requests.Load()) }

// generate returns the reply, or with an error as much of it as had come.
func (m *Model) generate(ctx context.Context, r request, onText func(string)) (string, error) {
	if missing := m.endpoint.Missing(m.key != ""); missing != "" {
		return "", &memory.LLMFailure{Cause: memory.CauseNotSetUp, Message: missing, Use: r.use, At: memory.Now()}
	}
	ctx, release := context.WithTimeout(ctx, longestRequest)
	defer release()
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	silence := time.AfterFunc(m.patience, func() { giveUp(context.DeadlineExceeded) })
	defer silence.Stop()
	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})

	var reply strings.Builder
	err := m.provider.stream(ctx, r, func(text string) error {
		silence.Reset(m.patience)
		if reply.Len()+len(text) > r.maxBytes {
			return errTooLong
		}
		if reply.WriteString(text); text != "" && onText != nil {
			onText(text)
		}
		return nil
	})
	if sent.Load() {
		m.requests.Add(1)
	}
	switch {
	case err == nil && strings.TrimSpace(reply.String()) != "":
		return reply.String(), nil
	case err == nil:
		err = errEmpty
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case !sent.Load():
		err = unreachableError{err}
	}
	return reply.String(), m.failure(r.use, err)
}

// generateJSON decodes a reply that follows the request's schema.
func (m *Model) generateJSON(ctx context.Context, r request, into any) error {
	// Some servers only constrain the output, and never show the model its schema.
	schema, _ := json.Marshal(r.schema)
	r.system, r.maxBytes = r.system+"\n\nReply with JSON alone, following this schema:\n"+string(schema), maxJSONBytes
	reply, err := m.generate(ctx, r, nil)
	if err != nil {
		return err
	}
	// Others ignore it, and their models wrap the object in a fence or a sentence.
	start := strings.IndexByte(reply, '{')
	if start < 0 || json.NewDecoder(strings.NewReader(reply[start:])).Decode(into) != nil {
		return m.failure(r.use, errNotAsAsked)
	}
	return nil
}

// Test checks the address, the key, the model's name and structured output.
func (m *Model) Test(ctx context.Context) error {
	var reply struct{ OK *bool }
	err := m.generateJSON(ctx, request{
		use: memory.UseTest, system: "This is a test of the connection.", user: "Set ok to true.",
		schema: objectOf(map[string]any{"ok": typed("boolean")}),
	}, &reply)
	if err == nil && reply.OK == nil {
		return m.failure(memory.UseTest, errNotAsAsked)
	}
	return err
}
