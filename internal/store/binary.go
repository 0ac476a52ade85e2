package store

import (
	"encoding/binary"
	"errors"
	"math"
)

// Records that hold vectors are binary, since JSON would dominate the start-up.
// A field is a uvarint, a little-endian float, or bytes after their uvarint length.

func appendBytes[T string | []byte](data []byte, field T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(field))), field...)
}

func appendFloat(data []byte, x float32) []byte {
	return binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
}

// fields reads a binary record. After a failure it gives zeros, and err says so.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) more() bool { return len(f.rest) > 0 }

func (f *fields) fail() {
	f.rest, f.err = nil, errors.New("the record is cut short")
}

func (f *fields) number() uint64 {
	n, size := binary.Uvarint(f.rest)
	if size <= 0 {
		f.fail()
		return 0
	}
	f.rest = f.rest[size:]
	return n
}

func (f *fields) bytes() []byte {
	n := f.number()
	if n > uint64(len(f.rest)) {
		f.fail()
		return nil
	}
	field := f.rest[:n]
	f.rest = f.rest[n:]
	return field
}

func (f *fields) float() float32 {
	if len(f.rest) < 4 {
		f.fail()
		return 0
	}
	x := math.Float32frombits(binary.LittleEndian.Uint32(f.rest))
	f.rest = f.rest[4:]
	return x
}
