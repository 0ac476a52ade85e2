package main

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"backstory/internal/embed"
	"backstory/internal/planner"
	"backstory/internal/planner/head"
)

func TestTheWeightsComeFromTheseExamples(t *testing.T) {
	const dir = "../../planner"
	examples, err := readCorpus(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, spec := range append(embed.Specs(), embed.Spec{}) {
		file, err := os.ReadFile(filepath.Join(dir, planner.WeightsFile(spec.ID)))
		if err != nil {
			t.Fatal(err)
		}
		if set, err := head.Decode(file); err != nil || set.Examples != examples.digest() {
			t.Errorf("%s is stale (%v); run make train", planner.WeightsFile(spec.ID), err)
		}
	}
}

func TestReadExamples(t *testing.T) {
	read := func(content string) ([]example, error) {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return readExamples(dir, planner.IsFacet)
	}
	got, err := read("## pets\r\nOur son has a rat +children\r\n\r\n## stack\r\nI use C++\r\n")
	want := []example{{"Our son has a rat", []string{"pets", "children"}}, {"I use C++", []string{"stack"}}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := read("## pets\nA rat +rodents"); err == nil || !strings.Contains(err.Error(), `a.txt:2: the taxonomy has no "rodents"`) {
		t.Errorf("got %v", err)
	}
}
