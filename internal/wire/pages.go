package wire

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"
)

// MaxPage is the most that a reply's fields may take, leaving room for the envelope.
const MaxPage = MaxReply - 4096

// SplitPages divides an encoded reply into objects of at most MaxPage bytes.
// Each has the next part of the paged list or text, and all the other fields.
func SplitPages(reply []byte, paged string) ([][]byte, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(reply, &fields); err != nil {
		return nil, fmt.Errorf("split a reply: %w", err)
	}
	whole := fields[paged]
	delete(fields, paged)
	rest, err := Marshal(fields)
	if err != nil {
		return nil, err
	}
	room := MaxPage - len(rest) - len(paged) - len(`"":,`)
	if len(whole) == 0 || room < MaxPage/16 {
		return nil, errUnsplittable
	}
	split := splitText
	if whole[0] == '[' {
		split = splitList
	}
	parts, err := split(whole, room)
	for i, part := range parts {
		parts[i] = joinObjects(fmt.Appendf(nil, "{%q:%s}", paged, part), rest)
	}
	return parts, err
}

var errUnsplittable = &Failure{TooLarge, "the reply cannot be divided into frames of 1 MiB: ask for less"}

func splitList(list []byte, room int) ([][]byte, error) {
	var items []json.RawMessage
	if err := json.Unmarshal(list, &items); err != nil {
		return nil, fmt.Errorf("split a list: %w", err)
	}
	var parts [][]byte
	for len(items) > 0 {
		part := []byte{'['}
		for ; len(items) > 0 && len(part)+len(items[0]) < room; items = items[1:] {
			part = append(append(part, items[0]...), ',')
		}
		if len(part) == 1 {
			return nil, errUnsplittable
		}
		part[len(part)-1] = ']'
		parts = append(parts, part)
	}
	return parts, nil
}

// splitText cuts an encoded string between characters and escapes. Marshal
// writes no surrogate pairs, so each escape stands alone.
func splitText(text []byte, room int) ([][]byte, error) {
	const longestEscape = len(`\u0000`)
	var parts [][]byte
	for rest := text[1 : len(text)-1]; len(rest) > 0; {
		end := 0
		for end < len(rest) && end+longestEscape+len(`""`) <= room {
			_, size := utf8.DecodeRune(rest[end:])
			if rest[end] == '\\' {
				if size = 2; rest[end+1] == 'u' {
					size = longestEscape
				}
			}
			end += size
		}
		parts = append(parts, fmt.Appendf(nil, `"%s"`, rest[:end]))
		rest = rest[end:]
	}
	return parts, nil
}

// JoinPages undoes SplitPages.
func JoinPages(pages [][]byte, paged string) ([]byte, error) {
	if len(pages) == 1 {
		return pages[0], nil
	}
	var fields map[string]json.RawMessage
	var whole []byte
	for _, page := range pages {
		fields = nil
		if err := json.Unmarshal(page, &fields); err != nil {
			return nil, fmt.Errorf("join a reply: %w", err)
		}
		switch part := fields[paged]; {
		case len(part) < 2:
			return nil, fmt.Errorf("join a reply: a page has no %s", paged)
		case whole == nil:
			whole = part
		case part[0] == '[':
			whole = append(append(whole[:len(whole)-1], ','), part[1:]...)
		default:
			whole = append(whole[:len(whole)-1], part[1:]...)
		}
	}
	fields[paged] = whole
	return Marshal(fields)
}
