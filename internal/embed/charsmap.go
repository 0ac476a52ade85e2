package embed

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// A charsMap is SentencePiece's precompiled normalizer, a variant of NFKC: a
// double-array trie whose leaves point to replacement strings.
type charsMap struct {
	trie         []uint32
	replacements string // each ends with NUL
}

func parseCharsMap(data []byte) (*charsMap, error) {
	if len(data) < 4 {
		return nil, errors.New("the normalizer has no table")
	}
	size, data := binary.LittleEndian.Uint32(data), data[4:]
	if int64(size) > int64(len(data)) {
		return nil, errors.New("the normalizer's table is cut short")
	}
	c := &charsMap{trie: make([]uint32, size/4), replacements: string(data[size:])}
	for i := range c.trie {
		c.trie[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return c, nil
}

// normalize yields the normalized text in parts, until yield returns false.
// Like the reference, it replaces a short grapheme as a whole if any prefix of
// it is in the table, and other graphemes character by character.
func (c *charsMap) normalize(text string, yield func(string) bool) bool {
	const shortGrapheme = 5 // bytes
	for text != "" {
		grapheme := firstGrapheme(text)
		text = text[len(grapheme):]
		if len(grapheme) <= shortGrapheme {
			if replacement, ok := c.replace(grapheme); ok {
				if !yield(replacement) {
					return false
				}
				continue
			}
		}
		for _, r := range grapheme {
			part := string(r)
			if replacement, ok := c.replace(part); ok {
				part = replacement
			}
			if !yield(part) {
				return false
			}
		}
	}
	return true
}

func firstGrapheme(text string) string {
	if len(text) > 1 && text[0]|text[1] < utf8.RuneSelf && text[0] != '\r' {
		return text[:1] // the common case, without the cost of the rules
	}
	grapheme, _, _, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	return grapheme
}

// replace returns the replacement for the shortest prefix of key in the table.
func (c *charsMap) replace(key string) (string, bool) {
	// A unit packs a label, a leaf flag and the offset of its children; a leaf
	// has the top bit set above its value.
	const (
		leaf    = 1 << 31
		hasLeaf = 1 << 8
	)
	offset := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	unitAt := func(i uint32) uint32 {
		if int64(i) >= int64(len(c.trie)) {
			return leaf // matches no label, so a damaged table does no harm
		}
		return c.trie[i]
	}
	at := offset(unitAt(0))
	for i := 0; i < len(key) && key[i] != 0; i++ {
		at ^= uint32(key[i])
		unit := unitAt(at)
		if unit&(leaf|0xFF) != uint32(key[i]) {
			break
		}
		at ^= offset(unit)
		if unit&hasLeaf != 0 {
			start := min(int(unitAt(at)&^leaf), len(c.replacements))
			replacement, _, _ := strings.Cut(c.replacements[start:], "\x00")
			return replacement, true
		}
	}
	return "", false
}
