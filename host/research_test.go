package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"backstory/internal/client"
	"backstory/internal/hosttest"
	"backstory/internal/llm/llmtest"
	"backstory/internal/memory"
	"backstory/internal/wire"
)

const (
	noiseQuestion = "How loud is a heat pump?"
	noisePassage  = "A heat pump is about as loud as a fridge: 40 decibels at three metres."
	offTopic      = "Who composed the opera Turandot?"
)

func libraryOnHeatPumps(t *testing.T) *hosttest.Host {
	h := hosttest.New(t)
	h.Index("https://example.org/noise", "Heat pump noise", noisePassage)
	h.Index("https://example.org/night", "Quiet heat pumps", "In night mode a heat pump is less loud, by about five decibels.")
	h.Settle()
	return h
}

// askSources returns an answer, with the partial frames that came before it.
func askSources(h *hosttest.Host, question string) (answer memory.Answer, steps []memory.AnswerProgress) {
	h.Helper()
	answer, err := client.Stream(h.Context(), h.Client, wire.Answer, wire.ResearchParams{Query: question}, func(frame []byte) {
		var step memory.AnswerProgress
		if err := json.Unmarshal(frame, &step); err != nil {
			h.Error(err)
		}
		steps = append(steps, step)
	})
	h.Must(err)
	return answer, steps
}

func wantPrinted(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("%q is not in:\n%s", part, output)
		}
	}
}

func TestResearchIsCompleteWithoutALanguageModel(t *testing.T) {
	t.Parallel()
	h := libraryOnHeatPumps(t)
	research := hosttest.Call(h, wire.Research, wire.ResearchParams{Query: noiseQuestion})
	wantPrinted(t, h.Run("research", noiseQuestion), "Extracts", "> "+noisePassage+" [", "https://example.org/night", count(research.Sources[0].Cost, "token"))
	wantPrinted(t, h.Run("research", offTopic), "Nothing in your saved sources")
	if got := h.Run("research", "--prompt", noiseQuestion); got != research.Prompt+"\n" {
		t.Errorf("--prompt gives %q", got)
	}
	if got := hosttest.RunJSON[memory.Research](h, "research", noiseQuestion); !reflect.DeepEqual(got, research) {
		t.Errorf("--json gives %+v", got)
	}
	if answer, _ := askSources(h, noiseQuestion); answer.State != memory.AnswersOff || answer.Prompt != research.Prompt {
		t.Errorf("got %+v", answer)
	}
	hosttest.Refused(h, wire.InvalidParams, wire.Answer, wire.ResearchParams{Query: " "})
}

func TestAnAnswerStreamsAndItsBadCitationIsFlagged(t *testing.T) {
	t.Parallel()
	h := libraryOnHeatPumps(t)
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		const said = "Like a fridge [2][1], or a jet\x1b[2J [5]."
		server.Say(said)
		useLLM(h, server, memory.UsePlanner, memory.UseSummaries)
		switchedOff, _ := askSources(h, noiseQuestion)
		useLLM(h, server, memory.UseAnswers)
		uncovered, _ := askSources(h, offTopic)
		h.Run("research", "--json", noiseQuestion)
		if switchedOff.State != memory.AnswersOff || uncovered.State != memory.NothingFound || uncovered.Text == "" || len(server.Requests()) > 0 {
			t.Fatalf("got %s and %s after %d requests", switchedOff.State, uncovered.State, len(server.Requests()))
		}

		answer, steps := askSources(h, noiseQuestion)
		if answer.State != memory.Answered || answer.Text != said || len(answer.Sources) != 2 ||
			!slices.Equal(answer.Citations, []int{2, 1}) || !slices.Equal(answer.InvalidCitations, []int{5}) {
			t.Fatalf("got %+v", answer)
		}
		if len(steps) != 9 || !reflect.DeepEqual(steps[0].Research, &answer.Research) || steps[1].Text != "Like " {
			t.Errorf("the partial frames were %+v", steps)
		}
		wantPrinted(t, server.Requests()[0].Text, answer.Prompt)
		wantPrinted(t, h.Run("research", noiseQuestion), "or a jet\uFFFD[2J", "Written by "+llmtest.Model, "cites [5]", "https://example.org/noise")
	})
}

func TestAFailedAnswerComesWithTheResearch(t *testing.T) {
	t.Parallel()
	h := libraryOnHeatPumps(t)
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		useLLM(h, server, memory.UseAnswers)
		for _, failure := range llmtest.Failures() {
			server.Do(failure.Reply)
			answer, _ := askSources(h, noiseQuestion)
			if answer.State != memory.AnswerFailed || answer.Failure.Cause != failure.Cause || answer.Text != failure.Text || len(answer.Sources) != 2 {
				t.Fatalf("%s: got %+v", failure.Fault, answer)
			}
			wantPrinted(t, answer.Failure.Message, failure.Says)
		}
		server.Do(llmtest.Reply{Text: "As loud as", Fault: llmtest.Dropped})
		stdout, stderr, err := h.Try("research", noiseQuestion)
		if err == nil || strings.Contains(h.DaemonLog(), llmtest.Key) {
			t.Errorf("got %v, and the log %s", err, h.DaemonLog())
		}
		wantPrinted(t, stdout, "As loud as\n", "unfinished", noisePassage)
		wantPrinted(t, stderr, "broke off")
	})
}

func TestACancelGetsThroughAFullConnection(t *testing.T) {
	t.Parallel()
	h := libraryOnHeatPumps(t)
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		useLLM(h, server, memory.UseAnswers)
		server.Do(llmtest.Reply{Text: "So", Fault: llmtest.Stall})
		port := h.Open()
		const allowedAtOnce = 64
		for i := range allowedAtOnce {
			port.Ask(fmt.Sprintf(`{"requestId":"%d","action":"sources.answer","query":"%s"}`, i, noiseQuestion))
			port.Receive()
		}
		for i := range allowedAtOnce {
			frames := []map[string]any{port.Ask(fmt.Sprintf(`{"requestId":"c","action":"host.cancel","target":"%d"}`, i)), port.Receive()}
			if !slices.ContainsFunc(frames, func(f map[string]any) bool { return f["code"] == "cancelled" }) {
				t.Fatalf("got %v", frames)
			}
		}
	})
}

func TestCancellingAnAnswerEndsTheModelsRequest(t *testing.T) {
	t.Parallel()
	h := libraryOnHeatPumps(t)
	llmtest.Each(t, func(t *testing.T, server *llmtest.Server) {
		useLLM(h, server, memory.UseAnswers)
		server.Do(llmtest.Reply{Text: "So", Fault: llmtest.Stall})
		port := h.Open()
		port.Ask(`{"requestId":"a","action":"sources.answer","query":"` + noiseQuestion + `"}`)
		if frame := port.Receive(); frame["partial"] != true || frame["text"] != "So" || frame["requestId"] != "a" {
			t.Fatalf("got %v", frame)
		}
		frames := []map[string]any{port.Ask(`{"requestId":"b","action":"host.cancel","target":"a"}`), port.Receive()}
		if !slices.ContainsFunc(frames, func(f map[string]any) bool { return f["requestId"] == "a" && f["code"] == "cancelled" }) {
			t.Errorf("got %v", frames)
		}
		h.Await("the model's request to end", server.Idle)
	})
}
