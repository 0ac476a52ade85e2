// Package storetest lets tests see what a store's files really hold.
package storetest

import (
	"testing"

	"github.com/dgraph-io/badger/v4"
	"github.com/klauspost/compress/zstd"
)

// Decode returns every version of every record in a closed store, deleted ones
// included, decrypted and decompressed.
func Decode(tb testing.TB, dir string, key []byte) (all []byte) {
	tb.Helper()
	db, err := badger.Open(badger.DefaultOptions(dir).WithEncryptionKey(key).WithIndexCacheSize(1 << 20).WithLogger(nil).WithReadOnly(true))
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close()
	decompressor, _ := zstd.NewReader(nil)
	defer decompressor.Close()
	err = db.View(func(txn *badger.Txn) error {
		items := txn.NewIterator(badger.IteratorOptions{AllVersions: true})
		defer items.Close()
		for items.Rewind(); items.Valid(); items.Next() {
			value, err := items.Item().ValueCopy(nil)
			if err != nil {
				return err
			}
			if plain, err := decompressor.DecodeAll(value, nil); err == nil {
				value = plain
			}
			all = append(append(all, items.Item().Key()...), value...)
		}
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
	return all
}
