package main

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"backstory/internal/hosttest"
	"backstory/internal/wire"
)

func TestBadFramesGetClearErrorsAndHarmNothing(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	kept := h.Add("I avoid dairy")
	port := h.Open()
	request := func(action, params string) string {
		return fmt.Sprintf(`{"requestId":"r","action":"contextEngine.%s",%s}`, action, params)
	}
	for _, c := range []struct{ frame, code, mentions string }{
		{``, "bad_frame", "JSON"},
		{`{"requestId":`, "bad_frame", "JSON"},
		{"\xff\xfe", "bad_frame", "JSON"},
		{`[1]`, "bad_frame", "object"},
		{`null`, "bad_frame", "requestId"},
		{wire.Goodbye, "bad_frame", "requestId"},
		{strings.Repeat("[", 100_000), "bad_frame", "JSON"},
		{`{"requestId":{},"action":"contextEngine.isReady"}`, "bad_frame", "requestId"},
		{`{"requestId":"r"}`, "bad_frame", "action"},
		{`{"requestId":"r","action":7}`, "bad_frame", "action must be a string"},
		{request("nope", `"a":1`), "unknown_action", "contextEngine.nope"},
		{request("addGem", `"a":1`), "invalid_params", "gem is missing"},
		{request("addGem", `"gem":"text"`), "invalid_params", "gem must be an object"},
		{request("addGem", `"gem":{"value":5}`), "invalid_params", "gem.value must be a string"},
		{request("addGem", `"gem":{"value":" "}`), "invalid_params", "some text"},
		{request("addGem", `"gem":{"value":"`+strings.Repeat("é", 10_001)+`"}`), "too_large", "10000"},
		{request("addGem", `"gem":{"value":"x","collections":"a"}`), "invalid_params", "collections must be an array"},
		{request("addGem", `"gem":{"value":"x","semanticType":"mood"}`), "invalid_params", "constraint, preference"},
		{request("updateGem", `"id":"`+kept.ID+`","gem":{"value":"changed","state":"gone"}`), "invalid_params", "hidden"},
		{request("deleteGem", `"id":null`), "invalid_params", "id is missing"},
		{request("deleteGem", `"id":"nope"`), "not_found", "nope"},
		{request("search", `"query":"x","limit":1.5`), "invalid_params", "whole number"},
		{request("search", `"query":"x","limit":-1`), "invalid_params", "positive"},
		{request("search", `"query":"x","mode":"psychic"`), "invalid_params", "hybrid"},
		{request("search", `"query":"x","filters":{"dateRange":{"from":"May"}}`), "invalid_params", "dateRange.from"},
		{request("getAllGems", `"cursor":"made.up"`), "stale_cursor", "cursor"},
		{`{"requestId":"r","action":"settings.update","settings":{"modle":"x"}}`, "invalid_params", "modle"},
	} {
		reply := port.Ask(c.frame)
		if message, _ := reply["error"].(string); reply["success"] != false || reply["code"] != c.code || !strings.Contains(message, c.mentions) {
			t.Errorf("%.80s: got %v", c.frame, reply)
		}
		if strings.HasPrefix(c.frame, `{"requestId":"r"`) && reply["requestId"] != "r" {
			t.Errorf("%.80s: the reply lost the id", c.frame)
		}
	}

	_, err := port.Write(append(binary.NativeEndian.AppendUint32(nil, wire.MaxRequest+1), make([]byte, wire.MaxRequest+1)...))
	h.Must(err)
	if reply := port.Receive(); reply["code"] != "too_large" {
		t.Errorf("an oversized frame: %v", reply)
	}
	if reply := port.Ask(`{"requestId":7,"action":"contextEngine.isReady"}`); reply["isReady"] != true || reply["requestId"] != 7.0 {
		t.Errorf("afterwards: %v", reply)
	}
	if gems := hosttest.Call(h, wire.GetAllGems, wire.GetAllGemsParams{}).Gems; len(gems) != 1 || gems[0].Value != kept.Value {
		t.Errorf("the library now holds %v", gems)
	}
}

func TestEveryActionIsRouted(t *testing.T) {
	t.Parallel()
	port := hosttest.New(t, hosttest.WithoutModel(t)).Open()
	for _, action := range wire.Signatures() {
		// A stale cursor is refused before any handler runs.
		if reply := port.Ask(fmt.Sprintf(`{"requestId":1,"action":%q,"cursor":"x"}`, action.Name)); reply["code"] != "stale_cursor" {
			t.Errorf("%s: %v", action.Name, reply)
		}
	}
}

func TestAnEnormousPromptComesBackWhole(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t)
	prompt := strings.Repeat("line \"one\"\t京都 \u2028 😀 \x01\n", 120_000)
	if got := hosttest.Call(h, wire.EnrichPrompt, wire.EnrichParams{Prompt: prompt}).Prompt; got != prompt {
		t.Errorf("%d bytes came back as %d", len(prompt), len(got))
	}
}
