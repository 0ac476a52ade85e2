package keyword

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
	"path/filepath"
	"sync"

	index "github.com/blevesearch/bleve_index_api"
)

const cipherName = "aes-256-gcm"

// ciphers holds each open index's cipher by its folder. Bleve's hooks are global,
// and tell indexes apart only by the path of the file at hand.
var ciphers sync.Map

var installHooks = sync.OnceFunc(func() {
	index.WriterHook = func(path []byte) (string, func([]byte) []byte, error) {
		aead, err := cipherFor(path)
		if err != nil {
			return "", nil, err
		}
		return cipherName, func(data []byte) []byte { return aead.Seal(nil, nil, data, nil) }, nil
	}
	index.ReaderHook = func(name string, path []byte) (func([]byte) ([]byte, error), error) {
		if name == "" {
			return nil, nil // a segment that is still in memory
		}
		aead, err := cipherFor(path)
		return func(data []byte) ([]byte, error) {
			if len(data) == 0 {
				return nil, nil
			}
			return aead.Open(nil, nil, data, nil)
		}, err
	}
})

// encrypt makes Bleve encrypt the files in dir with a key of 32 bytes.
func encrypt(dir string, key []byte) error {
	block, err := aes.NewCipher(key)
	if err != nil {
		return err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return err
	}
	installHooks()
	ciphers.Store(filepath.Clean(dir), aead)
	return nil
}

// cipherFor fails for an unknown file, so that nothing is ever written in the clear.
func cipherFor(path []byte) (cipher.AEAD, error) {
	aead, ok := ciphers.Load(filepath.Dir(string(path)))
	if !ok {
		return nil, fmt.Errorf("no key for %s", path)
	}
	return aead.(cipher.AEAD), nil
}
