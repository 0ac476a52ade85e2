package llm

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"backstory/internal/llm/llmtest"
	"backstory/internal/memory"
)

func modelAt(server *llmtest.Server) *Model { return New(EndpointOf(server.Settings), llmtest.Key) }

// modelBehind returns a model whose server is the handler.
func modelBehind(t *testing.T, provider memory.LLMProvider, handler http.HandlerFunc) *Model {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return New(EndpointOf(memory.LLMSettings{Provider: provider, Model: llmtest.Model, BaseURL: server.URL}), llmtest.Key)
}

func wantFailure(t *testing.T, err error, cause memory.LLMCause, says string) {
	t.Helper()
	failure, ok := errors.AsType[*memory.LLMFailure](err)
	if !ok || failure.Cause != cause || !strings.Contains(failure.Message, says) {
		t.Errorf("got %#v, want the cause %s and the words %q", err, cause, says)
	} else if strings.Contains(failure.Message, llmtest.Key[:12]) {
		t.Errorf("the key is in %q", failure.Message)
	}
}

func TestAnAnswerIsStreamedWithoutThoughts(t *testing.T) {
	t.Setenv("GOOGLE_API_KEY", "from-the-environment")
	t.Setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		const said = "About 40 dB,\n静か [1]."
		server.Say(said)
		var pieces []string
		text, err := modelAt(server).Answer(t.Context(), "How loud?", func(piece string) { pieces = append(pieces, piece) })
		if err != nil || text != said || len(pieces) != 4 || strings.Join(pieces, "") != said {
			t.Fatalf("got %q in %q, %v", text, pieces, err)
		}
		if sent := server.Requests()[0]; !strings.Contains(sent.Text, "How loud?") || sent.Structured || strings.Contains(sent.Raw, llmtest.Key) {
			t.Errorf("sent %+v", sent)
		}
	})
}

func TestEachFailureIsNamedAndNeverRetried(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		for i, failure := range llmtest.Failures() {
			server.Do(failure.Reply)
			model := modelAt(server)
			text, err := model.Answer(t.Context(), "How loud?", nil)
			wantFailure(t, err, failure.Cause, failure.Says)
			if text != failure.Text || model.Requests() != 1 || len(server.Requests()) != i+1 {
				t.Errorf("%s: got %q after %d requests", failure.Fault, text, model.Requests())
			}
		}
	})
}

func TestSilenceTimesOutAndCancellingIsNoFailure(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		server.Do(llmtest.Reply{Text: "So", Fault: llmtest.Stall})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if text, err := modelAt(server).Answer(ctx, "How loud?", func(string) { cancel() }); text != "So" || !errors.Is(err, context.Canceled) {
			t.Errorf("got %q, %v", text, err)
		}
		impatient := modelAt(server)
		impatient.patience = 50 * time.Millisecond
		_, err := impatient.Answer(t.Context(), "How loud?", nil)
		wantFailure(t, err, memory.CauseTimeout, "in time")
	})
}

func TestAReplyThatRunsOnIsEnded(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		server.Do(llmtest.Reply{Text: strings.Repeat(strings.Repeat("a", 999)+" ", 40), Fault: llmtest.Stall})
		text, err := modelAt(server).Answer(t.Context(), "How loud?", nil)
		if wantFailure(t, err, memory.CauseCut, "length limit"); len(text) != 16000 {
			t.Errorf("kept %d bytes", len(text))
		}
	})
}

func TestAWrongAddressIsExplainedAndTheKeyFollowsNoRedirect(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, elsewhere *llmtest.Server) {
		provider := elsewhere.Settings.Provider
		err := modelBehind(t, provider, func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.Settings.BaseURL+r.URL.RequestURI(), http.StatusTemporaryRedirect)
		}).Test(t.Context())
		if wantFailure(t, err, memory.CauseRefused, "redirects"); len(elsewhere.Requests()) > 0 {
			t.Error("the redirect was followed")
		}

		err = modelBehind(t, provider, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Hello</html>") }).Test(t.Context())
		wantFailure(t, err, memory.CauseMalformed, "Check the address")

		notTLS := elsewhere.Settings
		notTLS.BaseURL = strings.Replace(notTLS.BaseURL, "http:", "https:", 1)
		model := New(EndpointOf(notTLS), llmtest.Key)
		if wantFailure(t, model.Test(t.Context()), memory.CauseUnreachable, "could not be reached"); model.Requests() != 0 {
			t.Error("a request that never left was counted")
		}
	})
}

func TestNoRequestIsMadeUntilSetUp(t *testing.T) {
	server := llmtest.New(t, memory.Gemini)
	wantFailure(t, New(EndpointOf(server.Settings), "").Test(t.Context()), memory.CauseNotSetUp, "needs an API key")
	server.Settings.Provider, server.Settings.Model = memory.OpenAICompatible, ""
	wantFailure(t, modelAt(server).Test(t.Context()), memory.CauseNotSetUp, "no name")
	if len(server.Requests()) > 0 {
		t.Error("a request was made")
	}
}

func TestGeminiBlocksAPrompt(t *testing.T) {
	_, err := modelBehind(t, memory.Gemini, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `data: {"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"}}`+"\n\n")
	}).Answer(t.Context(), "How loud?", nil)
	wantFailure(t, err, memory.CauseBlocked, "blocked")
}

func TestGeminiThinksAsLittleAsEachModelAllows(t *testing.T) {
	server := llmtest.New(t, memory.Gemini)
	for model, level := range map[string]string{"": "MINIMAL", "gemini-3.7-flash": "LOW", "gemini-2.5-flash-lite": "", "gemma-3-27b-it": ""} {
		server.Settings.Model = model
		_ = modelAt(server).Test(t.Context())
		requests := server.Requests()
		if _, sent, _ := strings.Cut(requests[len(requests)-1].Raw, `"thinkingLevel":"`); strings.Split(sent, `"`)[0] != level {
			t.Errorf("%q: sent %.20q, want %q", model, sent, level)
		}
	}
}

func TestACompatibleServerThatDoesNotStream(t *testing.T) {
	text, err := modelBehind(t, memory.OpenAICompatible, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"choices":[{"message":{"role":"assistant","content":"Quiet [1]."},"finish_reason":"stop"}]}`)
	}).Answer(t.Context(), "How loud?", nil)
	if text != "Quiet [1]." || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}
