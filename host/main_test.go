package main

import (
	"strings"
	"testing"

	"backstory/internal/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m, main) }

func TestAWrongCommandLineIsExplainedInItsOwnWords(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	for line, want := range map[string]string{
		"add":                  "add needs some text",
		"model use":            "model use needs one of the models",
		"export -":             "name one",
		"add tea --type drink": "--type must be",
		"search tea --mode x":  "--mode must be",
		"import a --as x":      "--as must be",
	} {
		if _, stderr, err := h.Try(strings.Fields(line)...); err == nil || !strings.Contains(stderr, want) {
			t.Errorf("%s: %v, %q", line, err, stderr)
		}
	}
}

func TestEnrichSaysOnStandardErrorWhatItLeftAsTyped(t *testing.T) {
	t.Parallel()
	h := hosttest.New(t, hosttest.WithoutModel(t))
	const draft = `Summarise @"Lost page"`
	if stdout, stderr, err := h.Try("enrich", draft); err != nil || stdout != draft+"\n" || !strings.Contains(stderr, "not one of your sources") {
		t.Errorf("%v: printed %q and said %q", err, stdout, stderr)
	}
}
