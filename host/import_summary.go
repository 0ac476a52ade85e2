package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/wire"
)

// importSummary is the outcome of the whole command. A file that is refused
// counts as one failed item.
type importSummary struct {
	memory.ImportCounts
	// Proposed counts the facts that were shown and not saved.
	Proposed int            `json:"proposed"`
	Files    []importedFile `json:"files"`
}

// importedFile is the outcome of one file. Its facts are those still not saved.
type importedFile struct {
	Path   string     `json:"path"`
	Status fileStatus `json:"status"`
	*wire.Failure
	memory.ImportReport
}

type fileStatus string

const (
	fileImported  fileStatus = "imported"
	fileUnchanged fileStatus = "unchanged"
	fileProposed  fileStatus = "proposed"
	fileSkipped   fileStatus = "skipped"
	fileFailed    fileStatus = "failed"
)

func (f importedFile) describe(w io.Writer) {
	if f.Failure != nil {
		fmt.Fprintf(w, "%-9s  %s: %s\n", f.Status, f.Path, f.Message)
		return
	}
	what := strings.Join(f.Formats, ", ")
	switch f.As {
	case memory.AsGems:
		what += ", read as gems"
	case memory.AsSource:
		what += ", read as a source"
	}
	fmt.Fprintf(w, "%-9s  %s (%s)\n", f.Status, f.Path, what)
	const indent = "           "
	if f.Imported+f.Skipped+f.Failed > 1 || len(f.Facts) > 0 {
		fmt.Fprintf(w, "%s%s\n", indent, describeCounts(f.ImportCounts, len(f.Facts)))
		for _, reason := range f.Reasons {
			fmt.Fprintf(w, "%s%s\n", indent, reason)
		}
	}
	for _, note := range f.Notes {
		fmt.Fprintf(w, "%s%s\n", indent, note)
	}
	listFacts(w, f.Facts)
}

func describeCounts(counts memory.ImportCounts, proposed int) string {
	text := fmt.Sprintf("%d imported, %d skipped, %d failed", counts.Imported, counts.Skipped, counts.Failed)
	if proposed > 0 {
		text += fmt.Sprintf(", %d proposed", proposed)
	}
	return text
}

const howToAccept = "run it again with --yes to save the proposed gems, or on a terminal to choose among them"

var errOnlyProposed = errors.New("nothing was imported: " + howToAccept)

func (s importSummary) describe(w io.Writer) {
	if len(s.Files) > 1 {
		fmt.Fprintf(w, "\nIn all: %s.\n", describeCounts(s.ImportCounts, s.Proposed))
	}
	if s.Proposed > 0 && !errors.Is(s.failure(), errOnlyProposed) {
		fmt.Fprintf(w, "No proposed gem was saved: %s.\n", howToAccept)
	}
	if s.Forgotten > 0 {
		fmt.Fprintln(w, "To bring back what you deleted earlier, import again with --forgotten.")
	}
}

// failure is nil if no file was refused, and something was saved or already there.
func (s importSummary) failure() error {
	var refused []string
	for _, file := range s.Files {
		if file.Status == fileFailed {
			refused = append(refused, file.Path+": "+file.Message)
		}
	}
	switch {
	case len(refused) == 1:
		return errors.New(refused[0])
	case len(refused) > 1:
		return fmt.Errorf("%d of %d files failed:\n  %s", len(refused), len(s.Files), strings.Join(refused, "\n  "))
	case s.Imported > 0 || s.Present+s.Forgotten > 0 && s.Proposed == 0:
		return nil
	case s.Proposed > 0:
		return errOnlyProposed
	}
	var causes []string
	for _, reason := range s.Reasons {
		causes = append(causes, reason.String())
	}
	return errors.New("nothing was imported: " + strings.Join(causes, ", "))
}
