package store

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/vector"
)

// AddVectors saves more of a source's vectors, made by the model with the given fingerprint.
func (tx *Tx) AddVectors(id, model string, vectors []vector.Keyed) {
	if len(vectors) == 0 {
		return
	}
	data := appendBytes(nil, model)
	for _, v := range vectors {
		data = appendBytes(binary.AppendUvarint(data, uint64(v.Key)), v.Append(nil))
	}
	tx.set(fmt.Sprintf("%s%s/%x", vectorsPrefix, id, uint64(vectors[0].Key)), data)
	tx.restampVectors()
}

// DeleteVectors removes all of a source's vectors.
func (tx *Tx) DeleteVectors(id string) {
	tx.deleteUnder(vectorsPrefix + id + "/")
	tx.restampVectors()
}

// The stamp is random and not a count, since a restore takes a count back.
func (tx *Tx) restampVectors() {
	if !tx.restamped {
		tx.restamped = true
		tx.set(vectorsStampKey, []byte(rand.Text()))
	}
}

// VectorsStamp returns a text that changes whenever the vectors do.
func (s *Store) VectorsStamp() (stamp string, err error) {
	_, err = s.get(vectorsStampKey, func(value []byte) error {
		stamp = string(value)
		return nil
	})
	return stamp, err
}

// EachVectors visits the vectors that one model made, some of one source's at a
// time. Those that cannot be read are left out, to be made again.
func (s *Store) EachVectors(model string, visit func(id string, vectors []vector.Keyed)) error {
	return s.scan(vectorsPrefix, func(key string, value []byte) error {
		id, _, _ := strings.Cut(key, "/")
		visit(id, decodeVectors(model, value))
		return nil
	})
}

// Vectors is EachVectors for one source.
func (s *Store) Vectors(id, model string) (vectors []vector.Keyed, err error) {
	err = s.scan(vectorsPrefix+id+"/", func(_ string, value []byte) error {
		vectors = append(vectors, decodeVectors(model, value)...)
		return nil
	})
	return vectors, err
}

func decodeVectors(model string, value []byte) (vectors []vector.Keyed) {
	record := fields{rest: value}
	for ours := string(record.bytes()) == model; ours && record.more(); {
		if v := (vector.Keyed{Key: memory.ChunkKey(record.number()), Vector: vector.Decode(record.bytes())}); record.err == nil {
			vectors = append(vectors, v)
		}
	}
	return vectors
}
