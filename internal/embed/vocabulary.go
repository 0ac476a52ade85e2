package embed

import (
	"hash/maphash"
	"math/bits"
)

// A vocabulary finds a piece's token id. It is a hash table without pointers,
// a third of the size of a map and nothing for the garbage collector to scan.
type vocabulary struct {
	text    []byte   // every piece, in the order of ids
	ends    []uint32 // of each piece in text
	slots   []uint32 // id+1, or 0 if free
	seed    maphash.Seed
	longest int // bytes in the longest piece
}

// add gives piece the next id. Call index after the last.
func (v *vocabulary) add(piece string) {
	v.text = append(v.text, piece...)
	v.ends = append(v.ends, uint32(len(v.text)))
	v.longest = max(v.longest, len(piece))
}

func (v *vocabulary) index() {
	v.seed = maphash.MakeSeed()
	v.slots = make([]uint32, 2<<bits.Len(uint(len(v.ends))))
	for id := range uint32(len(v.ends)) {
		*v.slot(v.piece(id)) = id + 1
	}
}

func (v *vocabulary) find(piece []byte) (id uint32, ok bool) {
	entry := *v.slot(piece)
	return entry - 1, entry != 0
}

// slot returns where piece is, or else where it belongs.
func (v *vocabulary) slot(piece []byte) *uint32 {
	for i := maphash.Bytes(v.seed, piece); ; i++ {
		slot := &v.slots[i&uint64(len(v.slots)-1)]
		if *slot == 0 || string(v.piece(*slot-1)) == string(piece) {
			return slot
		}
	}
}

func (v *vocabulary) piece(id uint32) []byte {
	if id == 0 {
		return v.text[:v.ends[0]]
	}
	return v.text[v.ends[id-1]:v.ends[id]]
}
