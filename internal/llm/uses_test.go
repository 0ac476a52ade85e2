package llm

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"backstory/internal/llm/llmtest"
	"backstory/internal/memory"
)

func TestCitations(t *testing.T) {
	for _, c := range []struct {
		text           string
		valid, invalid []int
	}{
		{"Quiet [2], at night [1][2]. Cheap [5].", []int{2, 1}, []int{5}},
		{"[3, 1; 0] and[100]", []int{3, 1}, []int{0, 100}},
		{"All agree [1–900].", []int{1, 2, 3}, []int{900}},
		{"Use `a[7]` [1]\n```\nb[8]\n```\nin [2024] [x] [2]\n```\nc[9]", []int{1, 2}, nil},
	} {
		if valid, invalid := Citations(c.text, 3); !slices.Equal(valid, c.valid) || !slices.Equal(invalid, c.invalid) {
			t.Errorf("%q: got %v and %v", c.text, valid, invalid)
		}
	}
}

func TestAPlanIsCheckedAndNamesOnlyKnownCollections(t *testing.T) {
	const plan = `{"personal":true,"type":"planning","domain":"Food","semanticTypes":["goal"],"subQuestions":[
		{"question":"What do\nyou avoid?","collections":["nutrition","Invented"]},
		{"question":"B?"},{"question":"C?"},{"question":"D?"},{"question":"E?"}]}`
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		server.Say("Here it is:\n```json\n" + plan + "\n```")
		got, err := modelAt(server).Plan(t.Context(), "First "+strings.Repeat("é", 1<<20)+" last", []string{"Nutrition", "Travel"})
		if err != nil || got.Domain != "food" || !reflect.DeepEqual(got.SubQuestions[0], SubQuestion{"What do you avoid?", []string{"Nutrition"}}) {
			t.Fatalf("got %+v, %v", got, err)
		}
		sent := server.Requests()[0]
		if !sent.Structured || len(sent.Text) > 6000 || !strings.Contains(sent.Text, "First é") || !strings.Contains(sent.Text, "é last") {
			t.Errorf("sent %d bytes, structured: %v", len(sent.Text), sent.Structured)
		}
		for _, bad := range []string{"No.", plan[:80], `{}`, strings.Replace(plan, "planning", "musing", 1), strings.Replace(plan, "E?", "d?", 1)} {
			server.Say(bad)
			_, err := modelAt(server).Plan(t.Context(), "Plan my meals", []string{"Nutrition"})
			wantFailure(t, err, memory.CauseMalformed, "JSON")
		}
	})
}

func TestASummaryIsOneShortLineWithAKnownCategory(t *testing.T) {
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		summarize := func(reply llmtest.Reply) (string, string, error) {
			server.Do(reply)
			return modelAt(server).Summarize(t.Context(), "Bread", "Knead it.", []string{"Food", "Other"})
		}
		summary, category, err := summarize(llmtest.Reply{Text: `{"summary":"On\n\u001bbread. ` + strings.Repeat("x", 900) + `","category":"food"}`})
		if err != nil || category != "Food" || !strings.HasPrefix(summary, "On bread. x") || len([]rune(summary)) != maxSummaryLength {
			t.Errorf("got %q, %q, %v", summary, category, err)
		}
		for _, bad := range []string{`{"summary":"On bread.","category":"Baking"}`, `{"summary":" ","category":"Food"}`} {
			_, _, err = summarize(llmtest.Reply{Text: bad})
			wantFailure(t, err, memory.CauseMalformed, "JSON")
		}
		if _, _, err = summarize(llmtest.Reply{Fault: llmtest.Overloaded}); err == nil || strings.Contains(err.Error(), "overloaded") {
			t.Errorf("a failure that will be stored quotes the server: %v", err)
		}
	})
}

func TestEndpoints(t *testing.T) {
	for _, c := range []struct {
		provider    memory.LLMProvider
		given, want string
		local       bool
	}{
		{memory.Gemini, "", geminiAddress, false},
		{memory.OpenAICompatible, "", ollamaAddress, true},
		{memory.OpenAICompatible, "http://[::1]:8080/", "http://[::1]:8080/v1", true},
		{memory.OpenAICompatible, "https://localhost.example/api/v1/chat/completions", "https://localhost.example/api/v1", false},
		{memory.NoProvider, "http://localhost", "", false},
	} {
		if got := EndpointOf(memory.LLMSettings{Provider: c.provider, BaseURL: c.given}); got.Address != c.want || got.Local() != c.local {
			t.Errorf("%s at %q: got %+v, local: %v", c.provider, c.given, got, got.Local())
		}
	}
}

func TestBadSettingsAreRefusedWithoutBeingRepeated(t *testing.T) {
	for _, bad := range []memory.LLMSettings{
		{Provider: "secret"}, {BaseURL: "secret"}, {BaseURL: "file:///secret"}, {BaseURL: "https://me:secret@example.org"},
		{BaseURL: "https://example.org?key=secret"}, {Provider: memory.Gemini, Model: "x?secret"}, {Model: strings.Repeat("secret", 100)},
	} {
		if _, err := CleanSettings(bad); !errors.Is(err, memory.ErrInvalid) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: got %v", bad, err)
		}
	}
	if _, err := CleanKey("secret\nsecret"); !errors.Is(err, memory.ErrInvalid) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}
