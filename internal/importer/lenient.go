package importer

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"
)

// These types decode what exports write in more than one way.

// loose is text that an export may also give as a number, or leave out.
// Anything else reads as empty.
type loose string

func (l *loose) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil && strings.IndexByte("-0123456789", data[0]) >= 0 {
		text = string(data)
	}
	*l = loose(strings.TrimSpace(text))
	return nil
}

// labels is a list of names, each a string or an object with a label or name.
type labels []string

func (l *labels) UnmarshalJSON(data []byte) error {
	for _, item := range itemsOf(data) {
		var named struct{ Label, Name loose }
		if json.Unmarshal(item, &named) != nil {
			_ = json.Unmarshal(item, &named.Name)
		}
		*l = append(*l, string(cmp.Or(named.Label, named.Name)))
	}
	return nil
}

// date is a moment in any form that parseDate reads, and zero in any other.
type date struct{ time.Time }

func (d *date) UnmarshalJSON(data []byte) error {
	var text loose
	_ = json.Unmarshal(data, &text)
	d.Time, _ = parseDate(string(text))
	return nil
}

// itemsOf takes a lone value for a list of one.
func itemsOf(value []byte) (items []json.RawMessage) {
	if json.Unmarshal(value, &items) != nil {
		return []json.RawMessage{value}
	}
	return items
}
