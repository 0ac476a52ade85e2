package embed

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
)

// A tokenizer gives the same ids as Hugging Face's tokenizers library does
// from the same tokenizer.json. Invalid UTF-8 counts as U+FFFD.
type tokenizer struct {
	splitter    splitter
	size        int          // of the vocabulary
	first, last uint32       // frame every text
	added       []addedToken // recognised literally, before anything else
	startsAdded [256]bool    // by an added token's first byte
}

// A splitter yields the ids of a text that has no added tokens in it. It stops
// and returns false as soon as yield does.
type splitter interface {
	split(text string, yield func(id uint32) bool) bool
}

type addedToken struct {
	ID        uint32 `json:"id"`
	Content   string `json:"content"`
	LeftStrip bool   `json:"lstrip"` // takes the spaces before it
}

// tokenizerFile is the part of tokenizer.json that the supported kinds use.
type tokenizerFile struct {
	Added      []addedToken `json:"added_tokens"`
	Normalizer struct {
		Type         string `json:"type"`
		CleanText    bool   `json:"clean_text"`
		ChineseChars bool   `json:"handle_chinese_chars"`
		Lowercase    bool   `json:"lowercase"`
		StripAccents *bool  `json:"strip_accents"`
		CharsMap     []byte `json:"precompiled_charsmap"`
	} `json:"normalizer"`
	Model struct {
		Vocab        json.RawMessage `json:"vocab"`
		UnknownToken string          `json:"unk_token"`
		UnknownID    uint32          `json:"unk_id"`
		Prefix       string          `json:"continuing_subword_prefix"`
		MaxWordRunes int             `json:"max_input_chars_per_word"`
	} `json:"model"`
}

func loadTokenizer(name string) (*tokenizer, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var file tokenizerFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	var (
		t           = &tokenizer{added: file.Added}
		pieces      = &vocabulary{}
		first, last string
	)
	switch file.Normalizer.Type {
	case "BertNormalizer":
		first, last = "[CLS]", "[SEP]"
		t.splitter, err = newWordPiece(&file, pieces)
	case "Precompiled":
		first, last = "<s>", "</s>"
		t.splitter, err = newUnigram(&file, pieces)
	default:
		err = fmt.Errorf("the normalizer %q is not supported", file.Normalizer.Type)
	}
	if err != nil {
		return nil, err
	}
	t.size = len(pieces.ends)
	var hasFirst, hasLast bool
	t.first, hasFirst = pieces.find([]byte(first))
	t.last, hasLast = pieces.find([]byte(last))
	if !hasFirst || !hasLast {
		return nil, fmt.Errorf("the vocabulary lacks %s or %s", first, last)
	}
	for _, token := range t.added {
		if token.Content == "" || int64(token.ID) >= int64(t.size) {
			return nil, errors.New("an added token is empty or outside the vocabulary")
		}
		t.startsAdded[token.Content[0]] = true
	}
	return t, nil
}

// encode returns the framed ids of the start of text, at most limit in all.
func (t *tokenizer) encode(text string, limit int) []uint32 {
	ids := append(make([]uint32, 0, min(limit, len(text)+2)), t.first)
	t.each(text, func(id uint32) bool {
		ids = append(ids, id)
		return len(ids) < limit-1
	})
	return append(ids, t.last)
}

func (t *tokenizer) count(text string) int {
	n := 0
	t.each(text, func(uint32) bool { n++; return true })
	return n
}

// each yields the ids of text until yield returns false.
func (t *tokenizer) each(text string, yield func(id uint32) bool) {
	for text != "" {
		at, token := t.nextAdded(text)
		before := text[:at]
		if token != nil && token.LeftStrip {
			before = strings.TrimRightFunc(before, unicode.IsSpace)
		}
		if !t.splitter.split(before, yield) || token == nil || !yield(token.ID) {
			return
		}
		text = text[at+len(token.Content):]
	}
}

// nextAdded finds the first added token in text, or returns its length and nil.
func (t *tokenizer) nextAdded(text string) (int, *addedToken) {
	for at := range len(text) {
		if !t.startsAdded[text[at]] {
			continue
		}
		for i := range t.added {
			if strings.HasPrefix(text[at:], t.added[i].Content) {
				return at, &t.added[i]
			}
		}
	}
	return len(text), nil
}
