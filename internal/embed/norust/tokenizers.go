// Package tokenizers replaces github.com/daulet/tokenizers, which hugot's ONNX
// Runtime backend imports and which takes a Rust toolchain to link.
//
// Package embed tokenizes by itself and gives hugot token ids, so this module
// only declares the names that hugot needs in order to compile. FromBytes, the
// one way to a Tokenizer, always fails.
//
//nolint:revive // the names are another module's, and mean nothing here
package tokenizers

import "errors"

type (
	Tokenizer    struct{}
	EncodeOption struct{}
	Offset       [2]uint

	Encoding struct {
		IDs, TypeIDs, SpecialTokensMask, AttentionMask []uint32
		Tokens                                         []string
		Offsets                                        []Offset
	}
)

func FromBytes([]byte) (*Tokenizer, error) {
	return nil, errors.New("the Rust tokenizer is not linked: tokenize in package embed")
}

func (*Tokenizer) EncodeWithOptions(string, bool, ...EncodeOption) Encoding { return Encoding{} }
func (*Tokenizer) Decode([]uint32, bool) string                             { return "" }
func (*Tokenizer) Close() error                                             { return nil }

func WithReturnTokens() EncodeOption            { return EncodeOption{} }
func WithReturnTypeIDs() EncodeOption           { return EncodeOption{} }
func WithReturnAttentionMask() EncodeOption     { return EncodeOption{} }
func WithReturnSpecialTokensMask() EncodeOption { return EncodeOption{} }
func WithReturnOffsets() EncodeOption           { return EncodeOption{} }
