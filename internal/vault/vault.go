// Package vault owns where a library's files are, and the key that encrypts
// them. Both belong to a generation. A purge copies what is kept into a new
// generation and destroys the old one's key, which is what makes forgetting
// real on disks that never truly overwrite.
package vault

import (
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

const (
	currentFile = "CURRENT"
	// inKeychainFile marks a generation whose key is not in a file.
	inKeychainFile = "KEY-IN-KEYCHAIN"
	keyBytes       = 32
)

var generationName = regexp.MustCompile(`^gen-[0-9a-f]{16}$`)

// Vault is a library's folder. Only the holder of the library's lock may use it.
type Vault struct {
	Home     platform.Home
	keychain platform.Keychain
}

// Generation is one copy of the library, under a key of its own.
type Generation struct {
	Dir string
	// KeyIn says where the key is kept.
	KeyIn memory.KeyPlace
	key   []byte
}

// Key derives the key for one use, so that no two ciphers share one.
func (g Generation) Key(use string) []byte {
	key, _ := hkdf.Key(sha256.New, g.key, nil, use, keyBytes) // fails only for a huge length
	return key
}

// Open returns the current generation, and starts the first in an empty folder.
// It never makes a new key for data that exists.
func (v Vault) Open() (Generation, error) {
	content, err := os.ReadFile(filepath.Join(v.Home.Library(), currentFile))
	name := strings.TrimSpace(string(content))
	switch {
	case err == nil && generationName.MatchString(name):
		return v.unlock(name)
	case errors.Is(err, fs.ErrNotExist) && !v.holdsData():
		first, err := v.Begin(!v.Home.SelfContained)
		if err != nil {
			return first, err
		}
		return first, v.Commit(first)
	default:
		return Generation{}, memory.Errorf(memory.ErrDamaged, "the file %s in %s is missing or damaged, and the library was left as it is: "+
			"write into it the name of the newest gen- folder beside it", currentFile, v.Home.Library())
	}
}

func (v Vault) holdsData() bool {
	stores, _ := fs.Glob(os.DirFS(v.Home.Library()), "gen-*/store")
	return len(stores) > 0
}

func (v Vault) unlock(name string) (Generation, error) {
	g := Generation{Dir: filepath.Join(v.Home.Library(), name), KeyIn: v.keyPlace(name)}
	if _, err := os.Stat(g.Dir); err != nil {
		return g, memory.Errorf(memory.ErrDamaged, "the library's data is missing: restore it from a backup, or delete %s to start anew (%w)", v.Home.Library(), err)
	}
	var encoded, fix string
	var err error
	if g.KeyIn == memory.KeyInKeychain {
		encoded, err = v.keychain.Get(name)
		fix = "its key is in the system keychain; unlock that and try again"
	} else {
		var content []byte
		content, err = os.ReadFile(v.keyFile(name))
		encoded, fix = string(content), "put its key file "+v.keyFile(name)+" back from a backup"
	}
	if err == nil {
		if g.key, err = hex.DecodeString(strings.TrimSpace(encoded)); err != nil || len(g.key) != keyBytes {
			err = errors.New("the key is damaged")
		}
	}
	if err != nil {
		return g, fmt.Errorf("the library is locked, and was left as it is: %s (%w)", fix, err)
	}
	return g, nil
}

func (v Vault) keyFile(name string) string { return filepath.Join(v.Home.Keys(), name) }

func (v Vault) keyPlace(name string) memory.KeyPlace {
	if _, err := os.Stat(filepath.Join(v.Home.Library(), name, inKeychainFile)); err == nil {
		return memory.KeyInKeychain
	}
	return memory.KeyInFile
}

// Begin makes an empty generation under a new key, which goes to the keychain
// if that is wanted and works, and otherwise to a file. Until Commit, Sweep
// removes it.
func (v Vault) Begin(wantKeychain bool) (Generation, error) {
	random := make([]byte, 8+keyBytes)
	_, _ = rand.Read(random) // never fails
	name := "gen-" + hex.EncodeToString(random[:8])
	g := Generation{Dir: filepath.Join(v.Home.Library(), name), KeyIn: memory.KeyInFile, key: random[8:]}
	if err := os.MkdirAll(g.Dir, 0o700); err != nil {
		return g, fmt.Errorf("create the library's folder: %w", err)
	}
	encoded := hex.EncodeToString(g.key)
	if wantKeychain && v.keychain.Exists() {
		err := v.keychain.Set(name, encoded)
		if err == nil {
			g.KeyIn = memory.KeyInKeychain
			return g, platform.WriteFile(filepath.Join(g.Dir, inKeychainFile), nil)
		}
		slog.Warn("the keychain took no key, so it goes to a file", "cause", err)
	}
	if err := errors.Join(os.MkdirAll(v.Home.Keys(), 0o700), platform.WriteFile(v.keyFile(name), []byte(encoded+"\n"))); err != nil {
		return g, fmt.Errorf("save the library's key: %w", err)
	}
	return g, nil
}

// Commit makes a generation the current one, in one durable step.
func (v Vault) Commit(g Generation) error {
	if err := platform.WriteFile(filepath.Join(v.Home.Library(), currentFile), []byte(filepath.Base(g.Dir)+"\n")); err != nil {
		return fmt.Errorf("switch the library's generation: %w", err)
	}
	return nil
}

// Sweep destroys every generation but the one in use and the one that is
// current on disk, which differ only after a failed Commit.
func (v Vault) Sweep(inUse Generation) error {
	current, err := os.ReadFile(filepath.Join(v.Home.Library(), currentFile))
	if err != nil {
		return err
	}
	return v.Destroy(filepath.Base(inUse.Dir), strings.TrimSpace(string(current)))
}

// Destroy removes every generation but those named, each one's key first.
func (v Vault) Destroy(keep ...string) error {
	entries, err := os.ReadDir(v.Home.Library())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if name := entry.Name(); generationName.MatchString(name) && !slices.Contains(keep, name) {
			err = errors.Join(err, v.destroy(name))
		}
	}
	return err
}

func (v Vault) destroy(name string) error {
	if v.keyPlace(name) == memory.KeyInKeychain {
		if err := v.keychain.Delete(name); err != nil {
			return fmt.Errorf("remove an old key from the keychain: %w", err)
		}
	} else if file, err := os.OpenFile(v.keyFile(name), os.O_WRONLY, 0); err == nil {
		_, err = file.Write(make([]byte, 2*keyBytes))
		if err = errors.Join(err, file.Sync(), file.Close(), os.Remove(file.Name())); err != nil {
			return fmt.Errorf("destroy an old key: %w", err)
		}
	}
	return os.RemoveAll(filepath.Join(v.Home.Library(), name))
}
