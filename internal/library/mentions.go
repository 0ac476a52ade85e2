package library

import (
	"cmp"
	"slices"
	"strings"

	"backstory/internal/keyword"
	"backstory/internal/memory"
	"backstory/internal/prompt"
)

const maxSuggestions = 8

// SuggestMentions returns the sources and presets that the text after an @ could
// stand for: those that start with it, then those that have each of its words.
func (l *Library) SuggestMentions(text string) ([]memory.Mention, []string, error) {
	typed := keyword.Fold(strings.Trim(memory.Shorten(text, maxTitleLength), `"“”`))
	words := strings.Fields(typed)
	const starts, contains, neither = 0, 1, 2
	closeness := func(title string) int {
		switch title = keyword.Fold(title); {
		case strings.HasPrefix(title, typed):
			return starts
		case slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(title, word) }):
			return neither
		}
		return contains
	}

	var sources []*memory.Source
	ranks, titles := map[*memory.Source]int{}, map[string]int{}
	for source := range l.keptSources {
		if rank := closeness(source.Title); rank != neither {
			sources, ranks[source] = append(sources, source), rank
			titles[strings.ToLower(source.Title)]++
		}
	}
	slices.SortFunc(sources, func(a, b *memory.Source) int { return cmp.Or(ranks[a]-ranks[b], b.SavedAt.Compare(a.SavedAt)) })
	mentions := []memory.Mention{}
	for _, source := range sources[:min(len(sources), maxSuggestions)] {
		mentions = append(mentions, memory.Mention{Source: *source, Text: prompt.MentionOf(source, titles[strings.ToLower(source.Title)] > 1)})
	}

	presets, err := l.store.Presets()
	names := []string{}
	for _, preset := range presets {
		if closeness(preset.Name) != neither {
			names = append(names, preset.Name)
		}
	}
	slices.Sort(names)
	return mentions, names[:min(len(names), maxSuggestions)], err
}
