package wire

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryActionAndCodeIsDocumented(t *testing.T) {
	var docs strings.Builder
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		docs.Write(text)
	}
	var names []string
	for _, action := range Signatures() {
		names = append(names, action.Name)
	}
	for _, code := range Internal.Values() {
		names = append(names, string(code))
	}
	for _, name := range names {
		if !strings.Contains(docs.String(), "`"+name+"`") {
			t.Errorf("docs/ does not mention %s", name)
		}
	}
}
