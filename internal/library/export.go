package library

import (
	"cmp"
	"context"
	"io"
	"slices"

	"backstory/internal/archive"
	"backstory/internal/memory"
)

// Export writes the library's archive, or its gems as CSV, and counts the
// records by type. Other requests go on meanwhile: each record is whole, but a
// change made during the export may be missing.
func (l *Library) Export(ctx context.Context, format memory.ExportFormat, out io.Writer) (map[string]int, error) {
	if err := memory.CheckEnum("format", format); err != nil {
		return nil, err
	}
	if format == memory.ExportCSV {
		gems := l.gemsOldestFirst()
		return map[string]int{gemRecord: len(gems)}, archive.WriteCSV(out, gems)
	}
	writer, err := archive.NewWriter(out)
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, t := range recordTypes() {
		counts[t.name] = 0
		err := t.export(l, func(data any) error {
			counts[t.name]++
			return cmp.Or(ctx.Err(), writer.Write(t.name, data))
		})
		if err != nil {
			return nil, err
		}
	}
	return counts, writer.Close()
}

func (l *Library) gemsOldestFirst() []memory.Gem {
	var gems []memory.Gem
	for entry := range l.gems.All() {
		gems = append(gems, entry.Gem)
	}
	slices.SortFunc(gems, oldestFirst)
	return gems
}

// exportEach writes a record for each item.
func exportEach[T any](items []T, write func(any) error) error {
	for _, item := range items {
		if err := write(item); err != nil {
			return err
		}
	}
	return nil
}

func (l *Library) exportSources(write func(any) error) error {
	var ids []string
	for source := range l.keptSources() {
		ids = append(ids, source.ContextID)
	}
	slices.Sort(ids)
	for _, id := range ids {
		source, found, err := l.archivedSource(id)
		if found && err == nil {
			err = write(source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// archivedSource locks the page, so that the record and the text belong together.
func (l *Library) archivedSource(id string) (_ archive.Source, found bool, _ error) {
	defer l.pages.lock(id)()
	parent := l.sources.Get(id)
	if parent == nil {
		return archive.Source{}, false, nil
	}
	body, err := l.store.Body(id)
	return archive.Source{
		Source: parent.Source, Provisional: parent.Provisional,
		Text: body.Text[:body.PageEnd], PageStarts: body.PageStarts, Selections: body.Selections,
	}, true, err
}
