package importer

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"backstory/internal/archive"
	"backstory/internal/memory"
)

// headerRows is how far down the header may be, below a title and notes.
const headerRows = 20

type column int

const (
	valueColumn column = iota
	collectionsColumn
	typeColumn
	stateColumn
	hiddenColumn
	favouriteColumn
	createdColumn
	updatedColumn
)

// columnNames lists each column's names, the surest first, as word spells them.
var columnNames = [...][]string{
	valueColumn:       {"value", "values", "gem", "gems", "fact", "facts", "memory", "memories", "text", "content", "statement", "preference", "note", "notes"},
	collectionsColumn: {"collections", "collection", "categories", "category", "tags", "tag", "labels", "label"},
	typeColumn:        {"semantictype", "type", "kind"},
	stateColumn:       {"state", "status"},
	hiddenColumn:      {"hidden", "ishidden"},
	favouriteColumn:   {"favorite", "favourite", "favorited", "starred"},
	createdColumn:     {"createdat", "created", "datecreated", "date", "added", "timestamp"},
	updatedColumn:     {"updatedat", "updated", "modified"},
}

// word keeps a name's letters and digits, in lower case.
func word(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// table is a CSV file whose header has been found.
type table struct {
	text      string
	delimiter rune
	// headerRow counts the rows above the header.
	headerRow int
	header    []string
	columns   map[column]int
}

func (t table) rows() *csv.Reader {
	rows := csv.NewReader(strings.NewReader(t.text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = t.delimiter, -1, true
	rows.TrimLeadingSpace = t.delimiter != '\t'
	return rows
}

// findTable looks for the delimiter and the row that name most known columns. A
// file that is not named as CSV needs more than one stray word to be a table, and
// rows that fit the header. Bars count only if asked, as documents have them too.
func findTable(text string, named, asked bool) (best table, found bool) {
	score := func(t table) int {
		at, hasValue := t.columns[valueColumn]
		if !hasValue {
			return 0
		}
		plain := word(t.header[at]) == "value"
		if !named && (len(t.columns) == 1 && (!plain || t.headerRow > 0) || t.delimiter == '|' && !asked || !t.regular()) {
			return 0
		}
		points := 4*len(t.columns) + min(len(t.header)-1, 1)
		if plain {
			points += 2
		}
		return points
	}
	for _, delimiter := range ",;\t|" {
		t := table{text: text[:min(len(text), 64<<10)], delimiter: delimiter}
		for rows := t.rows(); t.headerRow < headerRows; t.headerRow++ {
			var err error
			if t.header, err = rows.Read(); err != nil {
				break
			}
			if t.columns = columnsOf(t.header); score(t) > score(best) {
				best = t
			}
		}
	}
	best.text = text
	return best, score(best) > 0
}

// regular reports whether most rows are about as wide as the header.
func (t table) regular() bool {
	fitting, total := 0, 0
	for rows, number := t.rows(), 0; ; number++ {
		cells, err := rows.Read()
		if err != nil {
			return len(t.header) == 1 || 3*fitting >= 2*total
		}
		if number >= t.headerRow && strings.TrimSpace(strings.Join(cells, "")) != "" {
			if total++; len(cells) > 1 && len(cells) <= len(t.header) {
				fitting++
			}
		}
	}
}

func columnsOf(header []string) map[column]int {
	words := make([]string, len(header))
	for i, name := range header {
		if !strings.ContainsAny(name, "#:`") { // a heading in a list, or prose about code
			words[i] = word(name)
		}
	}
	columns := map[column]int{}
	for c, names := range columnNames {
		for _, name := range slices.Backward(names) {
			if at := slices.Index(words, name); at >= 0 {
				columns[column(c)] = at
			}
		}
	}
	return columns
}

func noTable(text string) error {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return memory.Errorf(errUnknown, `the table has no column named "value" (or fact, memory, text or content); its first row is %.120q. `+
		"Add that header, or import it as gems for one fact a line, or as a source", first)
}

func (r *reader) readTable(t table) error {
	r.found("CSV table")
	rows := t.rows()
	for number := 0; ; number++ {
		start := rows.InputOffset()
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return memory.Errorf(memory.ErrDamaged, "the table is damaged: %w", err)
		}
		// A row may be empty, a rule, or the header again.
		if number <= t.headerRow || strings.Trim(strings.Join(cells, ""), " \t-:") == "" || slices.Equal(cells, t.header) {
			continue
		}
		line, _ := rows.FieldPos(0)
		raw := strings.TrimSpace(t.text[start:rows.InputOffset()])
		// An unclosed quote takes the rows below it into one cell.
		if strings.Contains(raw, "\n") && !t.wellQuoted(raw) {
			return memory.Errorf(memory.ErrDamaged, "the table is damaged: a quotation mark on line %d is not closed", line)
		}
		if len(t.header) == 1 && len(cells) > 1 {
			cells = []string{raw}
		}
		if err := r.readRow(t, fmt.Sprintf("line %d", line), cells); err != nil {
			return err
		}
	}
}

func (t table) wellQuoted(row string) bool {
	t.text = row
	strict := t.rows()
	strict.LazyQuotes = false
	_, err := strict.Read()
	return !errors.Is(err, csv.ErrQuote)
}

func (r *reader) readRow(t table, place string, cells []string) error {
	cell := func(c column) string {
		if at, ok := t.columns[c]; ok && at < len(cells) {
			return archive.CellText(strings.TrimSpace(cells[at]))
		}
		return ""
	}
	if strings.TrimSpace(strings.Join(cells[min(len(cells), len(t.header)):], "")) != "" {
		r.report.Fail(place, fmt.Errorf("the row has more cells than the header; put quotation marks around a cell that holds %q", t.delimiter))
		return nil
	}
	if cell(valueColumn) == "" {
		r.report.Skip(place, "the row has no value")
		return nil
	}
	fact := memory.Fact{Value: cell(valueColumn), Collections: archive.SplitNames(cell(collectionsColumn)), SemanticType: semanticType(cell(typeColumn))}
	state := cell(stateColumn)
	if ticked(cell(hiddenColumn)) && word(state) != "deleted" {
		state = "hidden"
	} else if state == "" && ticked(cell(favouriteColumn)) {
		state = "favorited"
	}
	var created, updated bool
	fact.CreatedAt, created = parseCellDate(cell(createdColumn))
	fact.UpdatedAt, updated = parseCellDate(cell(updatedColumn))
	if !created && cell(createdColumn) != "" || !updated && cell(updatedColumn) != "" {
		r.note("Some dates were left out, because they are unreadable or could be read two ways, like 01/02/2026. Write them as 2026-02-01 to keep them.")
	}
	if !r.setState(place, &fact, state) {
		return nil
	}
	return r.exactFact(place, fact)
}

// ticked takes any mark for a yes, so that a row is never shown against its owner's wish.
func ticked(cell string) bool {
	return cell != "" && cell != "-" &&
		!slices.Contains([]string{"0", "00", "n", "f", "no", "false", "off", "na", "null", "none", "nein", "non", "falsch", "faux", "falso"}, word(cell))
}
