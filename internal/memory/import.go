package memory

import (
	"fmt"
	"strings"
	"time"
)

// Fact is a gem that an import proposes, or that a bulk add saves. Labels and
// dates that it lacks are filled in.
type Fact struct {
	Value        string       `json:"value"`
	Collections  []string     `json:"collections,omitempty"`
	SemanticType SemanticType `json:"semanticType,omitempty"`
	State        State        `json:"state,omitempty"`
	CreatedAt    time.Time    `json:"createdAt,omitzero"`
	UpdatedAt    time.Time    `json:"updatedAt,omitzero"`
	// Doubt says why the user should look at the fact before keeping it.
	Doubt string `json:"doubt,omitempty"`
}

// ReadAs says what a text becomes. The empty value leaves that to its content.
type ReadAs string

// The ways to read a text.
const (
	AsGems   ReadAs = "gems"
	AsSource ReadAs = "source"
)

// Values lists the ways to read a text.
func (ReadAs) Values() []ReadAs { return []ReadAs{AsGems, AsSource} }

// ImportReport is the outcome of importing one file.
type ImportReport struct {
	// Formats names what the file turned out to hold, such as "ChatGPT export".
	Formats []string `json:"formats"`
	// As says how a text was read, where the caller could ask for the other way.
	As ReadAs `json:"as,omitempty"`
	ImportCounts
	// Notes are what the user should know about the import as a whole.
	Notes []string `json:"notes"`
	// Facts are new to the library and not saved: they wait for the user's choice.
	Facts []Fact `json:"facts"`
}

// ImportCounts says what became of the gems, sources and other items of an import.
type ImportCounts struct {
	Imported int `json:"imported"`
	Skipped  int `json:"skipped"`
	Failed   int `json:"failed"`
	// Present counts the skipped items that the library already holds.
	Present int `json:"present"`
	// Forgotten counts the skipped items that the user once deleted.
	Forgotten int            `json:"forgotten,omitempty"`
	Reasons   []ImportReason `json:"reasons"`
}

// ImportReason says why some items were skipped, or failed.
type ImportReason struct {
	Failed bool   `json:"failed"`
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Examples names the first few items.
	Examples []string `json:"examples"`
}

const (
	maxReasons       = 40
	maxExamples      = 3
	maxExampleLength = 80
	maxReasonLength  = 400
)

// Skip counts an item that was left out on purpose.
func (c *ImportCounts) Skip(item, reason string) {
	c.Skipped++
	c.explain(ImportReason{Reason: reason, Count: 1, Examples: []string{item}})
}

// SkipPresent counts an item that the library already holds.
func (c *ImportCounts) SkipPresent(item string) {
	c.Present++
	c.Skip(item, "already in the library")
}

// SkipForgotten counts an item that the user once deleted.
func (c *ImportCounts) SkipForgotten(item string) {
	c.Forgotten++
	c.Skip(item, "deleted from the library earlier")
}

// Fail counts an item that could not be read or saved.
func (c *ImportCounts) Fail(item string, cause error) {
	c.Failed++
	c.explain(ImportReason{Failed: true, Reason: cause.Error(), Count: 1, Examples: []string{item}})
}

// Add counts the items of another import too.
func (c *ImportCounts) Add(other ImportCounts) {
	c.Imported += other.Imported
	c.Skipped += other.Skipped
	c.Failed += other.Failed
	c.Present += other.Present
	c.Forgotten += other.Forgotten
	for _, reason := range other.Reasons {
		c.explain(reason)
	}
}

// explain keeps the reasons few and short, whatever a file holds.
func (c *ImportCounts) explain(next ImportReason) {
	find := func(reason string) *ImportReason {
		for i := range c.Reasons {
			if known := &c.Reasons[i]; known.Failed == next.Failed && known.Reason == reason {
				return known
			}
		}
		return nil
	}
	reason := clip(next.Reason, maxReasonLength)
	if find(reason) == nil && len(c.Reasons) >= maxReasons {
		reason = "for other reasons"
	}
	if find(reason) == nil {
		c.Reasons = append(c.Reasons, ImportReason{Failed: next.Failed, Reason: reason, Examples: []string{}})
	}
	known := find(reason)
	known.Count += next.Count
	for _, item := range next.Examples {
		if item != "" && len(known.Examples) < maxExamples {
			known.Examples = append(known.Examples, clip(item, maxExampleLength))
		}
	}
}

func (r ImportReason) String() string {
	outcome := "skipped"
	if r.Failed {
		outcome = "failed"
	}
	text := fmt.Sprintf("%d %s: %s", r.Count, outcome, r.Reason)
	if len(r.Examples) == 0 {
		return text
	}
	examples := strings.Join(r.Examples, "; ")
	if r.Count > len(r.Examples) {
		examples += "; …"
	}
	return fmt.Sprintf("%s (%s)", text, examples)
}

// clip puts text on one line of at most length characters.
func clip(text string, length int) string {
	line := []rune(strings.Join(strings.Fields(text[:min(len(text), 8*length)]), " "))
	if len(line) <= length {
		return string(line)
	}
	return string(line[:length-1]) + "…"
}

// ImportProgress counts the items that an import has dealt with. Total is 0
// while the file is being checked, before anything is saved.
type ImportProgress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// ExportFormat says what an export holds. The empty format is ExportArchive.
type ExportFormat string

// The formats: everything but secrets, or the gems as a table.
const (
	ExportArchive ExportFormat = "archive"
	ExportCSV     ExportFormat = "csv"
)

// Values lists the formats.
func (ExportFormat) Values() []ExportFormat { return []ExportFormat{ExportArchive, ExportCSV} }
