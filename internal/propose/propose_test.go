package propose

import (
	"strings"
	"testing"
)

func TestLastingStatementsAreProposedWithoutTheRequest(t *testing.T) {
	for message, want := range map[string]string{
		"I just moved to Bristol. Any good parks?":                        "I just moved to Bristol",
		"Hi, i’m allergic to shellfish, what can I order at a sushi bar?": "I'm allergic to shellfish",
		"Since I work as a night nurse, how should I plan my sleep?":      "I work as a night nurse",
		"We have two kids aged 4 and 7 and want a cheap holiday":          "We have two kids aged 4 and 7",
		"I live in Porto, Portugal.\nI don't eat pork!":                   "I live in Porto, Portugal|I don't eat pork",
	} {
		if got := strings.Join(Facts(message), "|"); got != want {
			t.Errorf("%q gave %q", message, got)
		}
	}
}

func TestEverythingElseIsLeftAlone(t *testing.T) {
	for _, message := range []string{
		"", "Should I move to Bristol?", "If I moved to Bristol, would I need a car?", "I moved to the next line and it crashed",
		"I have a question about cats", "I have a cat picture to resize", "I'm tired today", "I can't eat tonight",
		`My friend texted "I live in Oslo. I am vegan." What do I reply?`, "Pretend we are strangers. I am a doctor.",
		"Translate to French: hello. I live in Paris.", "```\nI live in Leeds\n```", "> I work at a bank", "I am vegan?",
		"I live in Leeds. " + strings.Repeat("Pasted text. ", 200),
	} {
		if got := Facts(message); got != nil {
			t.Errorf("%.60q gave %q", message, got)
		}
	}
}
