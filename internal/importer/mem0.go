package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"backstory/internal/archive"
	"backstory/internal/memory"
)

const mem0Export = "mem0 or OpenMemory export"

type mem0Memory struct {
	ID, Memory, Content, State loose
	Categories                 labels
	CategoryIDs                []loose `json:"category_ids"`
	CreatedAt                  date    `json:"created_at"`
	UpdatedAt                  date    `json:"updated_at"`
	DeletedAt                  date    `json:"deleted_at"`
	Expires                    date    `json:"expiration_date"`
}

// mem0Listing is a page of mem0's API, or OpenMemory's memories.json.
type mem0Listing struct {
	Next              loose
	Results, Memories []json.RawMessage
	Categories        []struct{ ID, Name loose }
}

func isMem0Listing(value []byte) bool {
	var listing mem0Listing
	if json.Unmarshal(value, &listing) != nil {
		return false
	}
	anyHas := func(items []json.RawMessage, names ...string) bool {
		return slices.ContainsFunc(items, func(item json.RawMessage) bool { return fieldsOf(item).has(names...) })
	}
	return anyHas(listing.Results, "memory") || anyHas(listing.Memories, "memory", "content")
}

func (r *reader) readMem0Listing(place string, value []byte) error {
	var listing mem0Listing
	if !r.decode(place, value, &listing) {
		return nil
	}
	if listing.Next != "" {
		r.note("This is one page of a longer mem0 listing. Fetch the next pages and import them too.")
	}
	categories := map[loose]string{}
	for _, category := range listing.Categories {
		categories[category.ID] = string(category.Name)
	}
	for i, item := range append(listing.Results, listing.Memories...) {
		if err := r.readMem0Item(fmt.Sprintf("memory %d", i+1), item, categories); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readMem0Value(place string, value []byte) error {
	return r.readMem0Item(place, value, nil)
}

func (r *reader) readMem0Item(place string, value []byte, categories map[loose]string) error {
	r.found(mem0Export)
	var m mem0Memory
	if !r.decode(place, value, &m) {
		return nil
	}
	// OpenMemory's archive holds every memory in two files.
	if m.ID != "" && r.repeats(string(m.ID+m.Memory+m.Content)) {
		return nil
	}
	for _, id := range m.CategoryIDs {
		m.Categories = append(m.Categories, categories[id])
	}
	return r.mem0Fact(place, m)
}

func (r *reader) mem0Fact(place string, m mem0Memory) error {
	fact := memory.Fact{Value: string(cmp.Or(m.Memory, m.Content)), CreatedAt: m.CreatedAt.Time, UpdatedAt: m.UpdatedAt.Time}
	for _, name := range m.Categories {
		fact.Collections = append(fact.Collections, strings.ReplaceAll(name, "_", " "))
	}
	if m.State == "" && !m.DeletedAt.IsZero() {
		m.State = "deleted"
	}
	if !m.Expires.IsZero() && m.Expires.Before(time.Now()) {
		r.report.Skip(place, "expired where it came from")
		return nil
	}
	if !r.setState(place, &fact, string(m.State)) {
		return nil
	}
	return r.fact(place, fact)
}

var (
	metadataLine = pattern(`^\s*[\w-]+:`)
	mem0Line     = pattern(`(?i)^(id|created_at|updated_at|type|confidence|categories|branch|files)\s*:\s*(.*)$`)
)

// mem0Blocks reads the Markdown that mem0's plugin exports: between rules, lines
// of metadata and then a memory. It returns nil for any other text.
func mem0Blocks(text string) []mem0Memory {
	var blocks []mem0Memory
	var bodies [][]string
	// inHead lasts from a rule until the next line of text.
	inHead, ruled, dated := true, false, 0
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		var field []string
		if inHead {
			field = mem0Line().FindStringSubmatch(line)
		}
		switch last := len(blocks) - 1; {
		case line == "---":
			inHead, ruled = true, true
		case field != nil && strings.EqualFold(field[1], "id"):
			blocks, bodies = append(blocks, mem0Memory{ID: loose(field[2])}), append(bodies, nil)
		case last < 0 || line == "":
		case field == nil:
			inHead, bodies[last] = false, append(bodies[last], line)
		case strings.EqualFold(field[1], "created_at"):
			blocks[last].CreatedAt.Time, _ = parseDate(strings.Trim(field[2], `"'`))
			dated++
		case strings.EqualFold(field[1], "categories"):
			blocks[last].Categories = archive.SplitNames(field[2])
			dated++
		}
	}
	// One id and one date are also the front matter of an ordinary note.
	if !ruled || dated < max(2, len(blocks)) {
		return nil
	}
	for i, body := range bodies {
		blocks[i].Memory = loose(strings.Join(body, "\n"))
	}
	return blocks
}

func (r *reader) readMem0Blocks(blocks []mem0Memory) error {
	r.found(mem0Export)
	for i, block := range blocks {
		if err := r.mem0Fact(fmt.Sprintf("memory %d", i+1), block); err != nil {
			return err
		}
	}
	return nil
}
