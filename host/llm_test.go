package main

import (
	"encoding/json"
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/llm/llmtest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

// useLLM points a library at a stand-in model, with only the named switches on.
func useLLM(h *hosttest.Host, server *llmtest.Server, uses ...memory.LLMUse) {
	h.Helper()
	settings := server.Settings
	settings.Answers, settings.Planner, settings.Summaries = false, false, false
	encoded, _ := json.Marshal(map[string]any{"llm": settings})
	h.Set(string(encoded))
	hosttest.Call(h, wire.SetLLMKey, wire.SetLLMKeyParams{Key: llmtest.Key})
	for _, use := range uses {
		h.Set(`{"llm":{"` + string(use) + `":true}}`)
	}
}

func llmStatus(h *hosttest.Host) memory.LLMStatus {
	h.Helper()
	return hosttest.Call(h, wire.GetLLMStatus, wire.None{}).Status
}

func TestTheLanguageModelIsSetUpAndTurnedOffFromTheCommandLine(t *testing.T) {
	t.Parallel()
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		h := hosttest.New(t, hosttest.WithoutModel(t), "BACKSTORY_LOG=debug")
		settings := func() memory.LLMSettings { return hosttest.Call(h, wire.GetSettings, wire.None{}).Settings.LLM }
		off := memory.LLMSettings{Provider: memory.NoProvider}
		if settings() != off {
			t.Fatalf("the defaults are %+v", settings())
		}
		hosttest.Refused(h, wire.InvalidParams, wire.SetLLMKey, wire.SetLLMKeyParams{Key: llmtest.Key})

		set := h.Command("llm", "set", "--provider", string(server.Settings.Provider), "--url", server.Settings.BaseURL,
			"--model", llmtest.Model, "--answers", "--key")
		set.Stdin = strings.NewReader(llmtest.Key + "\n")
		shown, err := set.CombinedOutput()
		if s := settings(); err != nil || !strings.Contains(string(shown), "is set") || !s.Answers || s.Planner || s.Summaries {
			t.Fatalf("%v: %s", err, shown)
		}
		h.Restart()
		server.Say(`{"ok": true}`)
		seen := string(shown) + h.Run("llm", "test") + h.Run("llm", "--json") + h.Run("status", "--json")

		server.Do(llmtest.Reply{Fault: llmtest.Overloaded})
		for _, args := range [][]string{{"llm", "test"}, {"llm", "set", "--key", llmtest.Key}, {"llm", "set", "--key=" + llmtest.Key}} {
			_, stderr, err := h.Try(args...)
			if seen += stderr; err == nil || !strings.Contains(stderr, "overloaded") && !strings.Contains(stderr, "standard input") {
				t.Errorf("%v: got %v: %s", args, err, stderr)
			}
		}
		if strings.Contains(seen+h.DaemonLog(), llmtest.Key) {
			t.Errorf("the key was shown or logged:\n%s%s", seen, h.DaemonLog())
		}

		if h.Run("llm", "off"); settings() != off {
			t.Errorf("after off: %+v", settings())
		}
		if h.Run("llm", "set", "--provider", string(server.Settings.Provider), "--url", server.Settings.BaseURL); llmStatus(h).KeyIsSet {
			t.Error("the key outlived off")
		}
	})
}

func TestAKeyGoesOnlyWhereItWasSavedFor(t *testing.T) {
	t.Parallel()
	first, second := llmtest.New(t, memory.OpenAICompatible), llmtest.New(t, memory.OpenAICompatible)
	h := hosttest.New(t, hosttest.WithoutModel(t))
	useLLM(h, first)
	test := func() *memory.LLMFailure { return hosttest.Call(h, wire.TestLLM, wire.None{}).Failure }

	h.Set(`{"llm":{"baseUrl":"` + second.Settings.BaseURL + `"}}`)
	if failure := test(); failure == nil || failure.Cause != memory.CauseKey || second.Requests()[0].Key != "" || llmStatus(h).KeyIsSet {
		t.Errorf("at another address: %+v, %+v", failure, second.Requests())
	}
	h.Set(`{"llm":{"provider":"gemini","baseUrl":"` + first.Settings.BaseURL + `/v1"}}`)
	if failure := test(); failure == nil || failure.Cause != memory.CauseNotSetUp || len(first.Requests()) > 0 {
		t.Errorf("with another provider: %+v, %+v", failure, first.Requests())
	}
	h.Set(`{"llm":{"provider":"openai"}}`)
	if first.Say(`{"ok": true}`); test() != nil {
		t.Error("the key did not serve its own address again")
	}
	hosttest.Refused(h, wire.InvalidParams, wire.UpdateSettings, wire.UpdateSettingsParams{
		Settings: wire.SettingsPatch{"llm": json.RawMessage(`{"baseUrl":"localhost"}`)},
	})
}

const outingPlan = `{"personal":true,"type":"planning","domain":"outings","semanticTypes":["preference"],"subQuestions":[
	{"question":"Do you have a dog or other pets?","collections":["Pets"]},
	{"question":"Who is coming?","collections":[]},{"question":"When is it?","collections":[]},
	{"question":"What is the weather like?","collections":[]},{"question":"What is your diagnosis?","collections":["Oncology"]}]}`

func TestALanguageModelPlansOnlyWhenAskedAndNeverSeesGems(t *testing.T) {
	t.Parallel()
	const draft, allergy, dog = "Suggest a recipe for dinner", "I am allergic to peanuts", "I have a beagle called Biscuit"
	h := hosttest.New(t)
	h.Add(allergy)
	for _, gem := range []string{
		`{"value":"` + dog + `","collections":["Pets"]}`, `{"value":"I write Rust at work","collections":["Work"]}`,
		`{"value":"My diagnosis is lymphoma","collections":["Oncology"],"state":"hidden"}`,
	} {
		var params wire.AddGemParams
		h.Must(json.Unmarshal([]byte(gem), &params.Gem))
		hosttest.Call(h, wire.AddGem, params)
	}
	explicitly := wire.EnrichParams{Prompt: draft, Explicit: true}
	local := hosttest.Call(h, wire.EnrichPrompt, explicitly)
	if !strings.Contains(local.Prompt, allergy) || strings.Contains(local.Prompt, dog) {
		t.Fatalf("the local plan gives %q", local.Prompt)
	}

	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		server.Say(outingPlan)
		useLLM(h, server, memory.UseAnswers, memory.UseSummaries)
		switchedOff := hosttest.Call(h, wire.EnrichPrompt, explicitly)
		useLLM(h, server, memory.UsePlanner)
		typing := hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: draft})
		if switchedOff.Trace.AICalls+typing.Trace.AICalls+len(server.Requests()) > 0 {
			t.Fatal("the model was asked")
		}

		planned := hosttest.RunJSON[wire.EnrichReply](h, "enrich", local.Prompt, "--history", "An earlier message")
		trace := planned.Trace
		if trace.AICalls != 1 || trace.Notice != "" || len(trace.SubQuestions) != 5 || trace.SubQuestions[1] != "Who is coming?" ||
			trace.Intent.Type != memory.Planning || trace.Intent.SemanticTypes[0] != memory.Constraint {
			t.Fatalf("the trace is %+v", trace)
		}
		if len(planned.Gems) != 2 || !strings.Contains(planned.Prompt, allergy) || !strings.Contains(planned.Prompt, dog) {
			t.Errorf("want the allergy kept and the dog added, got %q", planned.Prompt)
		}
		sent := server.Requests()[0]
		if !sent.Structured || !strings.Contains(sent.Text, draft) || !strings.Contains(sent.Text, `"Pets"`) {
			t.Errorf("sent %s", sent.Raw)
		}
		for _, private := range []string{"peanuts", "beagle", "Rust", "lymphoma", "Oncology", "earlier message"} {
			if strings.Contains(sent.Raw, private) {
				t.Errorf("%q was sent", private)
			}
		}

		inPanel := wire.EnrichParams{Prompt: draft, Explicit: true, ConversationID: t.Name()}
		first, again := hosttest.Call(h, wire.EnrichPrompt, inPanel), hosttest.Call(h, wire.EnrichPrompt, inPanel)
		if first.Trace.AICalls != 1 || again.Trace.AICalls != 0 || again.Prompt != first.Prompt {
			t.Errorf("reviewing one message made %d and %d calls, and gave %q", first.Trace.AICalls, again.Trace.AICalls, again.Prompt)
		}

		for _, failure := range append(llmtest.Failures(),
			llmtest.Failure{Reply: llmtest.Reply{Text: outingPlan[:90]}, Says: "JSON"},
			llmtest.Failure{Reply: llmtest.Reply{Fault: llmtest.Stall}, Says: "in time"},
		) {
			server.Do(failure.Reply)
			got := hosttest.Call(h, wire.EnrichPrompt, explicitly)
			if got.Prompt != local.Prompt || got.Trace.AICalls != 1 || !strings.Contains(got.Trace.Notice, failure.Says) {
				t.Errorf("%s: got %q with %+v", failure.Fault, got.Prompt, got.Trace)
			}
		}
	})

	h.Set(`{"llm":{"model":""}}`)
	if trace := hosttest.Call(h, wire.EnrichPrompt, explicitly).Trace; trace.AICalls != 0 || !strings.Contains(trace.Notice, "no name") {
		t.Errorf("with no model's name the trace is %+v", trace)
	}
}
