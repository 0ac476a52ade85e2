package prompt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"backstory/internal/memory"
)

const queryLabel = "User Query: "

// WithContexts returns the contexts, grouped by document, and then the draft.
func WithContexts(draft string, contexts []memory.Context) string {
	if len(contexts) == 0 {
		return draft
	}
	var text strings.Builder
	for i, first := range contexts {
		sameDocument := func(c memory.Context) bool { return c.ContextID == first.ContextID }
		if slices.ContainsFunc(contexts[:i], sameDocument) {
			continue
		}
		text.WriteString(documentHeading(first))
		for _, c := range contexts[i:] {
			if sameDocument(c) {
				fmt.Fprintf(&text, "%s\n%s\n\n", label(c), c.Content)
			}
		}
		text.WriteString(documentEnd + "\n\n")
	}
	return text.String() + queryLabel + draft
}

func documentHeading(c memory.Context) string {
	title := strings.ReplaceAll(defuse(oneLine(c.Title)), "===", "---")
	return fmt.Sprintf("=== Document: %s ===\n%s %s\n", title, ref(c.ContextID), cut(defuse(oneLine(c.URL)), 2*maxURLTokens))
}

func label(c memory.Context) string {
	switch {
	case c.Type == memory.Reference:
		return "Referenced Content:"
	case c.Type == memory.TextSelection:
		return "Selected Text:"
	case c.Type == memory.PageRange:
		return "Pages " + pageList(c.Metadata.Pages) + ":"
	case c.Type == memory.FullDocument && c.Metadata.ReducedFrom == 0:
		return "Full Document Content:"
	default:
		return "Relevant Section:"
	}
}

func pageList(pages []int) string {
	numbers := make([]string, len(pages))
	for i, page := range pages {
		numbers[i] = strconv.Itoa(page)
	}
	return strings.Join(numbers, ", ")
}

// ref is how a prompt refers to a source.
func ref(contextID string) string { return "[REF:" + contextID + "]" }
