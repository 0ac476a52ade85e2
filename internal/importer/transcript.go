package importer

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/prompt"
)

// user is how a transcript names the person.
const user = "You"

// transcript is a conversation as a source holds it.
type transcript struct{ strings.Builder }

// say adds a message, without whatever Backstory had added to it.
func (t *transcript) say(speaker, message string) {
	if message = strings.TrimSpace(prompt.Strip(message)); message == "" {
		return
	}
	if t.Len() > 0 {
		t.WriteString("\n\n")
	}
	t.WriteString(speaker + ": ")
	t.WriteString(message)
}

// lineage returns the ids from the root down to last, or false if they form a loop.
func lineage(last string, parentOf func(id string) (parent string, exists bool)) (ids []string, ok bool) {
	seen := map[string]bool{}
	for id := last; ; {
		parent, exists := parentOf(id)
		if !exists {
			break
		}
		if seen[id] {
			return nil, false
		}
		seen[id], ids, id = true, append(ids, id), parent
	}
	slices.Reverse(ids)
	return ids, true
}

// addressOf is empty without an id.
func addressOf(prefix string, id loose) string {
	if id == "" {
		return ""
	}
	return prefix + url.PathEscape(string(id))
}

func (r *reader) conversation(place string, source Source) error {
	switch source.Kind = memory.KindConversation; {
	case source.URL == "":
		r.report.Fail(place, errors.New("the conversation has no id"))
	case source.Text == "":
		r.report.Skip(place, "the conversation has no text")
	default:
		return r.source(source)
	}
	return nil
}
