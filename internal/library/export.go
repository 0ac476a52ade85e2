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
