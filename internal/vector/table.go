package vector

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

// The table holds every Set of a File, so that a start need not read the vectors.
// It is a series of encrypted blocks, each after its length. The first holds the
// salt and the number of rows, and the last is empty. Those between hold sets:
// the id's length, the number of entries, the id, and the entries.
const (
	tableFile  = "table"
	blockBytes = 256 << 10
	entryBytes = 64
)

var order = binary.LittleEndian

// blockLabel makes a block unreadable under another stamp, or out of its place.
func blockLabel(stamp string, number int) []byte { return fmt.Appendf(nil, "%d %s", number, stamp) }

// Save writes the sets down under a stamp, which must change whenever they do.
// It skips a File that is better made anew: an incomplete or mostly unused one.
func (f *File) Save(stamp string, sets iter.Seq2[string, Set]) error {
	used := 0
	for _, set := range sets {
		used += set.Len()
	}
	if f.saved == stamp || f.incomplete || used == 0 || uint64(used) < f.count/2 || !f.hasRoom(used*entryBytes) {
		return nil
	}
	path := filepath.Join(f.dir, tableFile)
	draft, err := os.OpenFile(path+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := cmp.Or(f.writeTable(draft, stamp, sets), f.rows.Sync(), draft.Sync(), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return platform.Rename(draft.Name(), path)
}

func (f *File) writeTable(out io.Writer, stamp string, sets iter.Seq2[string, Set]) (err error) {
	number, block := 0, f.label(nil, f.count)
	flush := func() {
		length := order.AppendUint32(nil, uint32(len(block)+f.aead.Overhead()))
		_, writeErr := out.Write(f.aead.Seal(length, nil, block, blockLabel(stamp, number)))
		err, number, block = cmp.Or(err, writeErr), number+1, block[:0]
	}
	flush()
	for id, set := range sets {
		block = append(order.AppendUint32(order.AppendUint32(block, uint32(len(id))), uint32(set.Len())), id...)
		for _, e := range set.entries {
			for _, word := range e.signs {
				block = order.AppendUint64(block, word)
			}
			block = order.AppendUint64(order.AppendUint64(block, uint64(e.key)), e.row)
		}
		if len(block) >= blockBytes {
			flush()
		}
	}
	if len(block) > 0 {
		flush()
	}
	flush()
	return err
}

// Load opens the File that was saved in dir under this stamp, with its sets by
// id. It fails if there is no such file, whole.
func Load(dir string, key []byte, dims int, stamp string) (*File, map[string]Set, error) {
	table, err := os.Open(filepath.Join(dir, tableFile))
	if err != nil {
		return nil, nil, err
	}
	defer table.Close()
	f, sets := newFile(dir, key, dims), map[string]Set{}
	in := bufio.NewReader(table)
	var buffer, block []byte
	for number := 0; number == 0 || len(block) > 0; number++ {
		if buffer, err = readBlock(in, buffer); err == nil {
			block, err = f.aead.Open(block[:0], nil, buffer, blockLabel(stamp, number))
		}
		switch {
		case err != nil:
			return nil, nil, err
		case number == 0:
			f.salt, f.count = order.Uint64(block), order.Uint64(block[8:])
		default:
			f.decodeSets(block, sets)
		}
	}
	if info, err := os.Stat(filepath.Join(dir, rowsFile)); err != nil || uint64(info.Size()) < f.count*uint64(f.rowBytes()) {
		return nil, nil, ErrDamaged
	}
	f.saved = stamp
	f.rows, err = os.OpenFile(filepath.Join(dir, rowsFile), os.O_RDWR, 0)
	return f, sets, err
}

func readBlock(in io.Reader, buffer []byte) ([]byte, error) {
	const largest = 64 << 20 // far more than one source's entries
	var length uint32
	if err := binary.Read(in, order, &length); err != nil || length > largest {
		return nil, cmp.Or(err, ErrDamaged)
	}
	buffer = slices.Grow(buffer[:0], int(length))[:length]
	_, err := io.ReadFull(in, buffer)
	return buffer, err
}

// decodeSets trusts the block, which is authenticated. Its entries share one
// array, which a scan then reads in order.
func (f *File) decodeSets(block []byte, sets map[string]Set) {
	entries := make([]entry, len(block)/entryBytes)
	for len(block) > 0 {
		idBytes, count := order.Uint32(block), order.Uint32(block[4:])
		sets[string(block[8:][:idBytes])] = Set{entries[:count:count], f}
		block = block[8+idBytes:]
		for i := range entries[:count] {
			for word := range entries[i].signs {
				entries[i].signs[word] = order.Uint64(block[8*word:])
			}
			entries[i].key, entries[i].row = memory.ChunkKey(order.Uint64(block[48:])), order.Uint64(block[56:])
			block = block[entryBytes:]
		}
		entries = entries[count:]
	}
}
