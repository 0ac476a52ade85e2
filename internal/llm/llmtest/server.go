// Package llmtest stands in for a language model: a loopback server that speaks
// a provider's documented format, and fails in each of the ways that it does.
package llmtest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"backstory/internal/memory"
)

// The only key and model that a Server accepts.
const (
	Key   = "test-key-5e1f7c0a9b"
	Model = "test-model"
)

// Fault is a way of failing.
type Fault string

// The faults. The first group answer with an HTTP error, and the second end a
// stream after the reply's text.
const (
	WrongKey       Fault = "wrong key"
	UnknownModel   Fault = "unknown model"
	MinuteLimit    Fault = "limit per minute"
	DayLimit       Fault = "limit per day"
	GatewayTimeout Fault = "gateway timeout"
	// Overloaded repeats the key in its message, as a careless proxy might.
	Overloaded Fault = "overloaded"

	Blocked     Fault = "blocked"
	TokenLimit  Fault = "token limit"
	BrokenEvent Fault = "broken event"
	ErrorEvent  Fault = "error event"
	// EarlyEnd closes the stream in good order but unfinished; Dropped breaks the connection.
	EarlyEnd Fault = "early end"
	Dropped  Fault = "dropped"
	// Stall stays silent until the client leaves.
	Stall Fault = "stall"
)

// Reply is what a Server does with a request.
type Reply struct {
	// Text is streamed a word at a time.
	Text  string
	Fault Fault
	// Hold, if set, delays the reply until it is closed.
	Hold <-chan struct{}
}

// Request is what a Server was sent.
type Request struct {
	// Key is the credential in the provider's header.
	Key string
	// Text joins the instructions and the messages.
	Text string
	// Structured says that a schema was given where the provider looks for one.
	Structured bool
	// Raw is the path, the query and the body.
	Raw string

	model string
}

// format is one provider's side of the exchange.
type format interface {
	read(r *http.Request, body []byte) (_ Request, ok bool)
	refusal(Fault) (status int, body string)
	piece(text string) string
	// ending returns the events that close a stream.
	ending(Fault) []string
}

// Server is a provider on a loopback port. It is closed when the test ends.
type Server struct {
	// Settings name this server, with every switch on.
	Settings memory.LLMSettings

	format   format
	mu       sync.Mutex
	reply    Reply
	requests []Request
	open     int
}

// Each runs a test once for each provider.
func Each(t *testing.T, test func(*testing.T, *Server)) {
	t.Helper()
	for _, provider := range []memory.LLMProvider{memory.Gemini, memory.OpenAICompatible} {
		t.Run(string(provider), func(t *testing.T) { test(t, New(t, provider)) })
	}
}

// New starts a server, whose replies are empty until Say or Do.
func New(tb testing.TB, provider memory.LLMProvider) *Server {
	tb.Helper()
	s := &Server{format: openAI{}}
	if provider == memory.Gemini {
		s.format = gemini{}
	}
	server := httptest.NewServer(http.HandlerFunc(s.serve))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.Settings = memory.LLMSettings{Provider: provider, Model: Model, BaseURL: server.URL, Answers: true, Planner: true, Summaries: true}
	return s
}

// Say makes the model reply with a text from now on.
func (s *Server) Say(text string) { s.Do(Reply{Text: text}) }

// Do sets the reply to the requests from now on.
func (s *Server) Do(reply Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reply = reply
}

// Requests returns what has been received, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Idle reports whether every request has ended.
func (s *Server) Idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.open == 0
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request, ok := s.format.read(r, body)
	request.Raw = r.URL.String() + "\n" + string(body)
	s.mu.Lock()
	reply := s.reply
	s.requests, s.open = append(s.requests, request), s.open+1
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open--
	}()

	switch {
	case !ok || r.Method != http.MethodPost:
		http.Error(w, "not a request in this provider's format", http.StatusBadRequest)
		return
	case request.Key != Key:
		reply.Fault = WrongKey
	case request.model != Model:
		reply.Fault = UnknownModel
	case reply.Hold != nil:
		select {
		case <-reply.Hold:
		case <-r.Context().Done():
		}
	}
	if status, body := s.format.refusal(reply.Fault); status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
		return
	}
	s.stream(w, r, reply)
}

func (s *Server) stream(w http.ResponseWriter, r *http.Request, reply Reply) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(events ...string) {
		for _, event := range events {
			_, _ = io.WriteString(w, "data: "+event+"\r\n\r\n")
			_ = http.NewResponseController(w).Flush()
		}
	}
	for word := range strings.SplitAfterSeq(reply.Text, " ") {
		if word != "" {
			send(s.format.piece(word))
		}
	}
	switch reply.Fault {
	case EarlyEnd:
	case Dropped:
		panic(http.ErrAbortHandler)
	case Stall:
		<-r.Context().Done()
	case BrokenEvent:
		send(`{"text": nonsense`)
		send(s.format.ending("")...)
	case ErrorEvent:
		_, event := s.format.refusal(Overloaded)
		send(event)
	default:
		send(s.format.ending(reply.Fault)...)
	}
}

func quote(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}
