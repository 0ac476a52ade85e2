package archive

import (
	"encoding/json"
	"io"
	"regexp"
	"strings"
	"time"

	"backstory/internal/memory"
)

// formula matches what a spreadsheet would run, behind any apostrophes.
var formula = regexp.MustCompile(`^'*[=+\-@\t\r＝＋－＠]`)

const nameSeparators = ";,|\n"

// WriteCSV writes gems as a table that a spreadsheet opens as text: UTF-8 with a
// byte-order mark, every cell quoted, and an apostrophe before any formula.
func WriteCSV(out io.Writer, gems []memory.Gem) error {
	if _, err := io.WriteString(out, "\uFEFFvalue,collections,type,state,created,updated\r\n"); err != nil {
		return err
	}
	for _, gem := range gems {
		cells := []string{
			gem.Value, joinNames(gem.Collections), string(gem.SemanticType), string(gem.State),
			gem.CreatedAt.Format(time.RFC3339Nano), gem.UpdatedAt.Format(time.RFC3339Nano),
		}
		for i, cell := range cells {
			if formula.MatchString(cell) {
				cell = "'" + cell
			}
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		if _, err := io.WriteString(out, strings.Join(cells, ",")+"\r\n"); err != nil {
			return err
		}
	}
	return nil
}

// CellText undoes the guard that WriteCSV puts before a formula.
func CellText(cell string) string {
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && formula.MatchString(rest) {
		return rest
	}
	return cell
}

// joinNames falls back on a JSON array where SplitNames would misread a plain list.
func joinNames(names []string) string {
	if all := strings.Join(names, ""); strings.ContainsAny(all, nameSeparators) || strings.HasPrefix(all, "[") {
		encoded, _ := json.Marshal(names)
		return string(encoded)
	}
	return strings.Join(names, "; ")
}

// SplitNames reads a cell of collections: a JSON array, or names between
// semicolons, commas, bars or line breaks.
func SplitNames(cell string) []string {
	var names []string
	if json.Unmarshal([]byte(cell), &names) == nil {
		return names
	}
	names = strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(nameSeparators, r) })
	for i, name := range names {
		if names[i] = strings.TrimSpace(name); strings.HasPrefix(cell, "[") { // a list as Python prints it
			names[i] = strings.Trim(names[i], `[]'"`)
		}
	}
	return names
}
