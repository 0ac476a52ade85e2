//go:build cgo && ORT

package embed

import (
	"errors"
	"fmt"
	"io"
	"os"

	"google.golang.org/protobuf/encoding/protowire"
)

// Numbers from onnx.proto.
const (
	modelGraph       protowire.Number = 7
	graphInitializer protowire.Number = 5
	graphInput       protowire.Number = 11
	tensorName       protowire.Number = 8
	tensorRawData    protowire.Number = 9

	elementUint8 = 2
)

// A tokenTable is a model's table of a row of bytes for each token, left on
// disk. With a large vocabulary it is most of the model, yet a text needs only
// its own tokens' rows. So the table becomes an input of the network: each run
// passes just those rows, and their positions in place of the ids.
type tokenTable struct {
	name  string // of the initializer, and so of the new input
	width int
	file  *os.File
	data  span
}

// A span is a range of bytes in the model's file.
type span struct{ start, end int64 }

// detachTable returns the named table, and the model rewritten to take it as an
// input. That is right only for a model that uses ids for nothing but the table.
func detachTable(weights, name string, width int) (*tokenTable, []byte, error) {
	file, err := os.Open(weights)
	if err != nil {
		return nil, nil, err
	}
	t := &tokenTable{name: name, width: width, file: file}
	model, err := t.rewrite(span{0, fileSize(weights)})
	if err != nil {
		return nil, nil, errors.Join(fmt.Errorf("detach %s: %w", name, err), file.Close())
	}
	return t, model, nil
}

// rows reads the rows of the given tokens, one after another.
func (t *tokenTable) rows(ids []uint32) ([]byte, error) {
	rows := make([]byte, len(ids)*t.width)
	for i, id := range ids {
		at := t.data.start + int64(id)*int64(t.width)
		if at >= t.data.end {
			return nil, fmt.Errorf("token %d is outside the model's vocabulary", id)
		}
		if _, err := t.file.ReadAt(rows[i*t.width:][:t.width], at); err != nil {
			return nil, fmt.Errorf("read %s: %w", t.file.Name(), err)
		}
	}
	return rows, nil
}

func (t *tokenTable) rewrite(model span) ([]byte, error) {
	graph, err := t.findField(model, modelGraph, nil)
	if err != nil {
		return nil, err
	}
	table, err := t.findField(graph.value, graphInitializer, t.isNamed)
	if err != nil {
		return nil, err
	}
	data, err := t.findField(table.value, tensorRawData, nil)
	if err != nil {
		return nil, err
	}
	t.data = data.value

	input := t.declaration()
	graphSize := graph.value.size() - table.whole.size() + int64(len(input))
	graphHeader := protowire.AppendVarint(protowire.AppendTag(nil, modelGraph, protowire.BytesType), uint64(graphSize))
	out := make([]byte, 0, model.size()-graph.whole.size()+int64(len(graphHeader))+graphSize)
	for _, part := range []struct {
		kept     span
		inserted []byte
	}{
		{span{model.start, graph.whole.start}, graphHeader},
		{span{graph.value.start, table.whole.start}, input},
		{span{table.whole.end, model.end}, nil},
	} {
		at := len(out)
		out = out[:at+int(part.kept.size())]
		if _, err := t.file.ReadAt(out[at:], part.kept.start); err != nil {
			return nil, err
		}
		out = append(out, part.inserted...)
	}
	return out, nil
}

// declaration encodes the graph's new input: uint8[rows, width].
func (t *tokenTable) declaration() []byte {
	nest := func(number protowire.Number, value []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), value)
	}
	integer := func(number protowire.Number, value int) []byte {
		return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), uint64(value))
	}
	shape := append(nest(1, nest(2, []byte("rows"))), nest(1, integer(1, t.width))...) // TensorShapeProto
	tensor := append(integer(1, elementUint8), nest(2, shape)...)                      // TypeProto.Tensor
	return nest(graphInput, append(nest(1, []byte(t.name)), nest(2, nest(1, tensor))...))
}

func (s span) size() int64 { return s.end - s.start }

// A field is a length-delimited field of a Protocol Buffers message.
type field struct{ whole, value span }

// findField returns the first such field of message with the given number whose
// value accept, unless nil, takes. It skips over values without reading them.
func (t *tokenTable) findField(message span, number protowire.Number, accept func(value span) bool) (field, error) {
	var buffer [20]byte // two varints
	for at := message.start; at < message.end; {
		n, err := t.file.ReadAt(buffer[:], at)
		if err != nil && !errors.Is(err, io.EOF) {
			return field{}, err
		}
		found, kind, tagSize := protowire.ConsumeTag(buffer[:n])
		if tagSize < 0 {
			return field{}, protowire.ParseError(tagSize)
		}
		varint, varintSize := protowire.ConsumeVarint(buffer[tagSize:n])
		next := at + int64(tagSize+varintSize)
		switch {
		case varintSize > 0 && kind == protowire.VarintType:
			at = next
		case varintSize > 0 && kind == protowire.BytesType && next <= message.end && varint <= uint64(message.end-next):
			f := field{whole: span{at, next + int64(varint)}, value: span{next, next + int64(varint)}}
			if found == number && (accept == nil || accept(f.value)) {
				return f, nil
			}
			at = f.whole.end
		default:
			return field{}, fmt.Errorf("unexpected field at byte %d", at)
		}
	}
	return field{}, fmt.Errorf("no field %d", number)
}

// isNamed reports whether a tensor is the table.
func (t *tokenTable) isNamed(tensor span) bool {
	f, err := t.findField(tensor, tensorName, nil)
	if err != nil || f.value.size() != int64(len(t.name)) {
		return false
	}
	name := make([]byte, len(t.name))
	_, err = t.file.ReadAt(name, f.value.start)
	return err == nil && string(name) == t.name
}
