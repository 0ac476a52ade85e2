// Package vector owns embeddings as they are kept and compared: one signed byte
// a dimension, with a cosine error near 0.001. Of chunks' vectors, only the signs
// stay in memory. A search scans those, and reads the nearest from an encrypted file.
package vector

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"

	"backstory/internal/memory"
)

// Vector is a quantised embedding. The zero Vector stands for none.
type Vector struct {
	values []int8
	scale  float32
}

// Quantize converts a unit-length embedding.
func Quantize(embedding []float32) Vector {
	var largest float32
	for _, x := range embedding {
		largest = max(largest, x, -x)
	}
	v := Vector{values: make([]int8, len(embedding)), scale: largest / 127}
	if largest == 0 {
		return v
	}
	for i, x := range embedding {
		v.values[i] = int8(math.Round(float64(x / v.scale)))
	}
	return v
}

// Keyed is a chunk's vector.
type Keyed struct {
	Key memory.ChunkKey
	Vector
}

// IsZero reports whether there is no embedding.
func (v Vector) IsZero() bool { return len(v.values) == 0 }

// Floats returns the embedding, or nil for none.
func (v Vector) Floats() []float32 {
	if v.IsZero() {
		return nil
	}
	floats := make([]float32, len(v.values))
	for i, x := range v.values {
		floats[i] = float32(x) * v.scale
	}
	return floats
}

// Cosine compares two vectors of one model. It is 0 if either is missing.
func Cosine(a, b Vector) float32 {
	if a.IsZero() || len(a.values) != len(b.values) {
		return 0
	}
	return float32(dot(a.values, b.values)) * a.scale * b.scale
}

const scaleBytes = 4

// Append adds the vector's stored form to data: its scale as a little-endian
// float, then its values.
func (v Vector) Append(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v.scale))
	return append(data, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(v.values))), len(v.values))...)
}

// Decode copies a vector out of its stored form.
func Decode(data []byte) Vector {
	v := view(data)
	v.values = slices.Clone(v.values)
	return v
}

// view is Decode without the copy.
func view(data []byte) Vector {
	if len(data) <= scaleBytes {
		return Vector{}
	}
	values := unsafe.Slice((*int8)(unsafe.Pointer(&data[scaleBytes])), len(data)-scaleBytes)
	return Vector{values, math.Float32frombits(binary.LittleEndian.Uint32(data))}
}

func dotPortable(a, b []int8) (sum int32) {
	b = b[:len(a)]
	for i, x := range a {
		sum += int32(x) * int32(b[i])
	}
	return sum
}
