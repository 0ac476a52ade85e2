package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"

	"backstory/internal/memory"
)

// A body decompresses to a line of JSON and then the text. A long text is cut into
// frames of blockBytes, behind a directory that zstd skips, so that a search
// decompresses only the passages that it shows.
const (
	blockBytes     = 8 << 10
	skippableMagic = 0x184D2A50
)

// Options this plain cannot fail.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(1<<20))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(2))
		return decoder
	})
)

// Excerpt is a chunk with its text.
type Excerpt struct {
	memory.Chunk
	Text string
	// Characters counts those before it in the source's text.
	Characters int
}

// PutBody saves a source's text and chunks.
func (tx *Tx) PutBody(id string, body memory.Body) {
	layout, err := json.Marshal(body)
	tx.err = errors.Join(tx.err, err)
	if layout = append(layout, '\n'); len(body.Text) <= blockBytes {
		tx.set(bodyPrefix+id, compressor().EncodeAll(append(layout, body.Text...), nil))
		return
	}
	frames := compressor().EncodeAll(layout, nil)
	starts := binary.LittleEndian.AppendUint32(nil, uint32(len(frames)))
	for block := range slices.Chunk([]byte(body.Text), blockBytes) {
		frames = compressor().EncodeAll(block, frames)
		starts = binary.LittleEndian.AppendUint32(starts, uint32(len(frames)))
	}
	directory := appendBytes(nil, starts)
	for _, e := range excerptsOf(body) {
		for _, number := range [...]uint64{uint64(e.Key), uint64(e.Start), uint64(e.End - e.Start), uint64(e.Page), uint64(e.Characters)} {
			directory = binary.AppendUvarint(directory, number)
		}
	}
	header := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, skippableMagic), uint32(len(directory)))
	tx.set(bodyPrefix+id, slices.Concat(header, directory, frames))
}

func excerptsOf(body memory.Body) []Excerpt {
	excerpts := make([]Excerpt, len(body.Chunks))
	offset, characters := 0, 0
	for i, c := range body.Chunks {
		offset, characters = c.Start, characters+utf8.RuneCountInString(body.Text[offset:c.Start])
		c.Heading = ""
		excerpts[i] = Excerpt{c, body.Text[c.Start:c.End], characters}
	}
	return excerpts
}

// Body returns a source's text and chunks, or memory.ErrNotFound or memory.ErrDamaged.
func (s *Store) Body(id string) (body memory.Body, err error) {
	err = s.readBody(id, func(value []byte) error { return decodeBody(value, &body) })
	return body, err
}

func decodeBody(value []byte, body *memory.Body) error {
	data, err := decompressor().DecodeAll(value, nil)
	if err != nil {
		return err
	}
	layout, text, _ := bytes.Cut(data, []byte{'\n'})
	body.Text = string(text)
	return json.Unmarshal(layout, body)
}

// Excerpts returns those of the chunks that the source has, without their
// headings, and up to openingBytes of the start of its text. It fails as Body does.
func (s *Store) Excerpts(id string, keys []memory.ChunkKey, openingBytes int) (excerpts []Excerpt, opening string, err error) {
	err = s.readBody(id, func(value []byte) error {
		if binary.LittleEndian.Uint32(value) != skippableMagic {
			var body memory.Body
			err := decodeBody(value, &body)
			excerpts = slices.DeleteFunc(excerptsOf(body), func(e Excerpt) bool { return !slices.Contains(keys, e.Key) })
			opening = body.Text[:min(len(body.Text), openingBytes)]
			return err
		}
		end := 8 + binary.LittleEndian.Uint32(value[4:])
		directory := fields{rest: value[8:end]}
		text := blocks{starts: directory.bytes(), frames: value[end:], last: -1}
		for opening = text.slice(0, min(openingBytes, blockBytes)); directory.more() && len(excerpts) < len(keys); {
			key, start, length, page, characters := directory.number(), int(directory.number()), int(directory.number()), directory.number(), directory.number()
			if c := (memory.Chunk{Key: memory.ChunkKey(key), Start: start, End: start + length, Page: int(page)}); slices.Contains(keys, c.Key) {
				excerpts = append(excerpts, Excerpt{c, text.slice(c.Start, c.End), int(characters)})
			}
		}
		return errors.Join(directory.err, text.err)
	})
	return excerpts, opening, err
}

func (s *Store) readBody(id string, decode func(value []byte) error) error {
	key, damaged := bodyPrefix+id, false
	found, err := s.get(key, func(value []byte) error {
		if damaged = lost(key, value); damaged {
			return nil
		}
		return decode(value)
	})
	if damaged {
		return errLost(key)
	}
	if err == nil && !found {
		return memory.NoSuchSource(id)
	}
	return err
}

// blocks reads parts of a long text. After a failure it gives nothing, and err says so.
type blocks struct {
	// starts holds each block's offset in frames, and then their end.
	starts, frames []byte
	// text is the block numbered last.
	text []byte
	last int
	err  error
}

func (b *blocks) slice(start, end int) string {
	text := make([]byte, 0, end-start)
	for ; start < end && b.err == nil; start += blockBytes - start%blockBytes {
		if number := start / blockBytes; number != b.last {
			frame := b.frames[binary.LittleEndian.Uint32(b.starts[4*number:]):binary.LittleEndian.Uint32(b.starts[4*number+4:])]
			if b.text, b.err = decompressor().DecodeAll(frame, slices.Grow(b.text[:0], blockBytes+64)); b.err != nil {
				break
			}
			b.last = number
		}
		text = append(text, b.text[start%blockBytes:min(len(b.text), end-b.last*blockBytes)]...)
	}
	return string(text)
}
