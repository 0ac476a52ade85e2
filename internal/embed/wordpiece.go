package embed

import (
	"encoding/json"
	"errors"
	"unicode/utf8"
)

// wordPiece is uncased BERT's tokenizer. It folds case and accents, cuts at
// spaces and around punctuation and ideographs, and spells each word with the
// longest pieces that fit.
type wordPiece struct {
	pieces       *vocabulary
	unknown      uint32
	prefix       string // marks a piece that continues a word
	maxWordRunes int    // a longer word is unknown
}

func newWordPiece(file *tokenizerFile, pieces *vocabulary) (*wordPiece, error) {
	if n := file.Normalizer; !n.CleanText || !n.ChineseChars || !n.Lowercase || (n.StripAccents != nil && !*n.StripAccents) {
		return nil, errors.New("only uncased BERT tokenizers are supported")
	}
	var ids map[string]int
	if err := json.Unmarshal(file.Model.Vocab, &ids); err != nil {
		return nil, err
	}
	ordered := make([]string, len(ids))
	for piece, id := range ids {
		if id < 0 || id >= len(ordered) {
			return nil, errors.New("the vocabulary has gaps")
		}
		ordered[id] = piece
	}
	for _, piece := range ordered {
		pieces.add(piece)
	}
	pieces.index()
	unknown, ok := pieces.find([]byte(file.Model.UnknownToken))
	if !ok {
		return nil, errors.New("the vocabulary has no token for unknown words")
	}
	return &wordPiece{pieces, unknown, file.Model.Prefix, file.Model.MaxWordRunes}, nil
}

func (w *wordPiece) split(text string, yield func(id uint32) bool) bool {
	s := speller{wordPiece: w, yield: yield}
	var folded []rune
	for _, r := range text {
		folded = fold(folded[:0], r)
		for _, r := range folded {
			if !s.take(r) {
				return false
			}
		}
	}
	return s.endWord()
}

// A speller gathers the folded characters of one text into words.
type speller struct {
	*wordPiece
	yield func(id uint32) bool
	word  []byte // so far, unless it is too long
	runes int    // in the word so far

	candidate []byte
	ids       []uint32
}

func (s *speller) take(r rune) bool {
	switch {
	case r == ' ':
		return s.endWord()
	case isPunctuation(r):
		if !s.endWord() {
			return false
		}
		s.extend(r)
		return s.endWord()
	default:
		s.extend(r)
		return true
	}
}

func (s *speller) extend(r rune) {
	if s.runes++; s.runes <= s.maxWordRunes {
		s.word = utf8.AppendRune(s.word, r)
	}
}

func (s *speller) endWord() bool {
	word, runes := s.word, s.runes
	s.word, s.runes = s.word[:0], 0
	if runes > s.maxWordRunes || !s.spell(word) {
		return s.yield(s.unknown)
	}
	for _, id := range s.ids {
		if !s.yield(id) {
			return false
		}
	}
	return true
}

// spell sets s.ids to the word's pieces, and reports whether they cover it.
func (s *speller) spell(word []byte) bool {
	s.ids = s.ids[:0]
	for prefix := ""; len(word) > 0; prefix = s.prefix {
		n := min(len(word), s.pieces.longest)
		s.candidate = append(append(s.candidate[:0], prefix...), word[:n]...)
		for ; n > 0; n-- {
			if id, ok := s.pieces.find(s.candidate[:len(prefix)+n]); ok {
				s.ids = append(s.ids, id)
				break
			}
		}
		if n == 0 {
			return false
		}
		word = word[n:]
	}
	return true
}
