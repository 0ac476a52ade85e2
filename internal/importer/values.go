package importer

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"backstory/internal/memory"
)

const (
	// maxValueBytes bounds one conversation, one source, or a JSON file that is no list.
	maxValueBytes = 64 << 20
	maxNesting    = 500
)

var errHugeValue = memory.Errorf(memory.ErrTooLarge, "it is larger than %d MB", maxValueBytes>>20)

// values splits JSON into the elements of its one array, or else into its
// objects, as in JSON Lines. Unlike json.Decoder, it can pass over a value too
// large to hold.
type values struct {
	ctx  context.Context
	in   *bufio.Reader
	line int
	// inArray is known after the first value.
	started, inArray bool
	value            []byte
}

func newValues(ctx context.Context, text io.Reader) *values {
	return &values{ctx: ctx, in: bufio.NewReaderSize(text, 64<<10), line: 1}
}

// next returns a valid value, which lasts until the next call, or io.EOF. After
// errHugeValue it can go on.
func (v *values) next() ([]byte, error) {
	first := !v.started
	v.started = true
	c, err := v.peek()
	if first && err == nil && c == '[' {
		v.inArray = true
		c, err = v.skip()
	}
	switch {
	case !v.inArray || err != nil:
	case c == ']':
		if _, err = v.skip(); err == nil {
			err = v.damaged("more follows the end of the list")
		}
		return nil, err
	case !first && c != ',':
		return nil, v.damaged("a comma is missing")
	case !first:
		if c, err = v.skip(); c == ']' {
			err = v.damaged("a comma is left at the end of the list")
		}
	}
	if v.inArray && errors.Is(err, io.EOF) {
		err = v.cutShort()
	}
	if err != nil {
		return nil, err
	}
	return v.scan()
}

// peek returns the next byte that is not white space.
func (v *values) peek() (byte, error) {
	for {
		c, err := v.in.ReadByte()
		switch {
		case err != nil:
			return 0, err
		case c == '\n':
			v.line++
		case c != ' ' && c != '\t' && c != '\r' && c != 0 && c != 0x1A:
			return c, v.in.UnreadByte()
		}
	}
}

func (v *values) skip() (byte, error) {
	_, _ = v.in.Discard(1)
	return v.peek()
}

// scan collects one value.
func (v *values) scan() ([]byte, error) {
	v.value = v.value[:0]
	var end valueEnd
	huge, lines := false, 0
	for !end.reached {
		if _, err := v.in.Peek(1); errors.Is(err, io.EOF) {
			v.line += lines
			return nil, v.cutShort()
		} else if err = errors.Join(err, v.ctx.Err()); err != nil {
			return nil, err
		}
		block, _ := v.in.Peek(v.in.Buffered())
		block = block[:end.find(block)]
		if end.depth > maxNesting {
			return nil, memory.Errorf(memory.ErrTooLarge, "the JSON is nested more than %d deep, which no export is", maxNesting)
		}
		if huge = huge || len(v.value)+len(block) > maxValueBytes; !huge {
			v.value = append(v.value, block...)
		}
		lines += bytes.Count(block, []byte{'\n'})
		_, _ = v.in.Discard(len(block))
	}
	if !huge && !json.Valid(v.value) {
		cause := json.Unmarshal(v.value, &struct{}{})
		if syntax, ok := errors.AsType[*json.SyntaxError](cause); ok {
			v.line += bytes.Count(v.value[:max(0, syntax.Offset-1)], []byte{'\n'})
		}
		return nil, v.damaged(cause.Error())
	}
	if v.line += lines; huge {
		return nil, errHugeValue
	}
	return v.value, nil
}

func (v *values) damaged(cause string) error {
	return memory.Errorf(memory.ErrDamaged, "the JSON is damaged at line %d: %s", v.line, cause)
}

func (v *values) cutShort() error {
	return memory.Errorf(memory.ErrDamaged, "the JSON is cut short at line %d; download or export it again", v.line)
}

// valueEnd follows strings and brackets from one block to the next.
type valueEnd struct {
	depth                      int
	inString, escaped, reached bool
}

// find returns how many bytes of block belong to the value.
func (e *valueEnd) find(block []byte) int {
	for i, c := range block {
		switch {
		case e.escaped:
			e.escaped = false
		case e.inString:
			e.escaped, e.inString = c == '\\', c != '"'
		case c == '"':
			e.inString = true
		case c == '{' || c == '[':
			if e.depth++; e.depth > maxNesting {
				return i
			}
		case e.depth == 0 && (c == ',' || c == ']' || c == '}'):
			e.reached = true
			return i
		case c == '}' || c == ']':
			if e.depth--; e.depth == 0 {
				e.reached = true
				return i + 1
			}
		}
	}
	return len(block)
}
