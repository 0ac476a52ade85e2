package embed

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	wordMark       = '▁' // begins every word
	unknownPenalty = 10  // how far an unknown character scores below the rarest piece
	// wordWindow bounds the bytes of a word held at once. Scripts written
	// without spaces make words of any length.
	wordWindow = 8 << 10
)

// unigram is SentencePiece's tokenizer as XLM-RoBERTa uses it. It normalizes,
// cuts at spaces, and spells each word with the likeliest sequence of pieces.
type unigram struct {
	normalizer   *charsMap
	pieces       *vocabulary
	scores       []float64    // log probability, by id
	longest      map[rune]int // bytes in the longest piece that starts with a character
	unknown      uint32
	unknownScore float64
}

func newUnigram(file *tokenizerFile, pieces *vocabulary) (*unigram, error) {
	normalizer, err := parseCharsMap(file.Normalizer.CharsMap)
	if err != nil {
		return nil, err
	}
	u := &unigram{normalizer: normalizer, pieces: pieces, longest: map[rune]int{}, unknown: file.Model.UnknownID}
	entries := json.NewDecoder(bytes.NewReader(file.Model.Vocab))
	if _, err := entries.Token(); err != nil {
		return nil, err
	}
	var (
		piece string
		score float64
	)
	for entry := [2]any{&piece, &score}; entries.More(); {
		if err := entries.Decode(&entry); err != nil {
			return nil, err
		}
		pieces.add(piece)
		u.scores = append(u.scores, score)
		first, _ := utf8.DecodeRuneInString(piece)
		u.longest[first] = max(u.longest[first], len(piece))
	}
	if int64(u.unknown) >= int64(len(u.scores)) {
		return nil, errors.New("the vocabulary has no token for unknown characters")
	}
	if pieces.longest > wordWindow/4 {
		return nil, errors.New("a piece of the vocabulary is too long")
	}
	pieces.index()
	u.unknownScore = slices.Min(u.scores) - unknownPenalty
	return u, nil
}

func (u *unigram) split(text string, yield func(id uint32) bool) bool {
	l := lattice{unigram: u, yield: yield}
	return u.normalizer.normalize(text, l.take) && l.endWord()
}

// A lattice gathers the words of one text and finds the best path through each.
type lattice struct {
	*unigram
	yield func(id uint32) bool

	word        []byte  // the part not yet spelled
	score       float64 // of the part already spelled
	lastUnknown bool    // unknown characters in a row make one token

	best []step // by the offset in word where the path ends
	ids  []uint32
}

// A step is the last piece of the best path to some offset.
type step struct {
	score float64 // of the whole path
	start int
	id    uint32
}

func (l *lattice) take(normalized string) bool {
	for _, r := range normalized {
		space := unicode.IsSpace(r)
		if (space || r == wordMark) && !l.endWord() {
			return false
		}
		if space {
			continue
		}
		if len(l.word) == 0 && r != wordMark {
			l.word = utf8.AppendRune(l.word, wordMark)
		}
		if l.word = utf8.AppendRune(l.word, r); len(l.word) >= wordWindow && !l.makeRoom() {
			return false
		}
	}
	return true
}

func (l *lattice) endWord() bool {
	if len(l.word) == 0 {
		return true
	}
	l.search(len(l.word))
	more := l.emit(len(l.word))
	l.score, l.lastUnknown = 0, false
	return more
}

// makeRoom spells the start of a long word, as far as all the paths that can
// still win agree, so the result is that of the whole word. Only one pattern
// repeated for kilobytes keeps them apart; it is cut anyway, which may add a token.
func (l *lattice) makeRoom() bool {
	settled := len(l.word) - l.pieces.longest - utf8.UTFMax // no piece from before here is cut off
	for !utf8.RuneStart(l.word[settled]) {
		settled--
	}
	l.search(settled)
	cut := settled
	for end := settled + 1; end <= len(l.word); end++ {
		if !math.IsInf(l.best[end].score, -1) {
			cut = l.fork(cut, end)
		}
	}
	if cut < settled/2 {
		cut = settled
	}
	return l.emit(cut)
}

// fork returns the last offset that the best paths to a and to b share.
func (l *lattice) fork(a, b int) int {
	for a != b {
		a, b = min(a, b), l.best[max(a, b)].start
	}
	return a
}

// search runs Viterbi's algorithm over the pieces that start before limit.
func (l *lattice) search(limit int) {
	l.best = append(l.best[:0], step{score: l.score})
	for range l.word {
		l.best = append(l.best, step{score: math.Inf(-1)})
	}
	offer := func(start, end int, id uint32, score float64) {
		if score += l.best[start].score; score > l.best[end].score {
			l.best[end] = step{score, start, id}
		}
	}
	for start := 0; start < limit; {
		first, size := utf8.DecodeRune(l.word[start:])
		known := false
		for end, last := start+size, min(len(l.word), start+l.longest[first]); end <= last; end++ {
			if end < len(l.word) && !utf8.RuneStart(l.word[end]) {
				continue
			}
			if id, ok := l.pieces.find(l.word[start:end]); ok {
				offer(start, end, id, l.scores[id])
				known = known || end == start+size
			}
		}
		if !known {
			offer(start, start+size, l.unknown, l.unknownScore)
		}
		start += size
	}
}

// emit yields the best path to end, and drops that much of the word.
func (l *lattice) emit(end int) bool {
	l.ids = l.ids[:0]
	for at := end; at > 0; at = l.best[at].start {
		l.ids = append(l.ids, l.best[at].id)
	}
	l.word, l.score = slices.Delete(l.word, 0, end), l.best[end].score
	for _, id := range slices.Backward(l.ids) {
		fused := l.lastUnknown && id == l.unknown
		l.lastUnknown = id == l.unknown
		if !fused && !l.yield(id) {
			return false
		}
	}
	return true
}
