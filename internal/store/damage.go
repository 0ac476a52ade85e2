package store

import (
	"errors"
	"fmt"
	"strings"

	"backstory/internal/memory"
)

// Badger checks what it reads but keeps the outcome to itself: a scan ends early
// at a damaged block, and a damaged large value comes back empty. Unnoticed,
// either would pass into the next snapshot or purge, and drive out the good copies.

// verifyTables reads every block against its checksum. The caller holds mu, or is
// the store's only user.
func (s *Store) verifyTables() (err error) {
	defer func() {
		if recover() != nil { // Badger panics while it words the failure
			err = errors.New("a table fails its checksum")
		}
	}()
	return s.db.VerifyChecksum()
}

// lost reports whether a value could not be read, since only marks are saved empty.
func lost(key string, value []byte) bool {
	return len(value) == 0 && key != leftoversKey && !strings.HasPrefix(key, forgottenPrefix)
}

// derived reports whether a record is made again when it is missing.
func derived(key string) bool {
	return strings.HasPrefix(key, vectorsPrefix) || strings.HasPrefix(key, profilePrefix)
}

// errLost says what to do about a lost value.
func errLost(key string) error {
	if id, isBody := strings.CutPrefix(key, bodyPrefix); isBody {
		return memory.Errorf(memory.ErrDamaged,
			"the text of a source is damaged on disk: `backstory restore` goes back to a snapshot, and `backstory forget %s` gives that source up", id)
	}
	return Damaged(fmt.Errorf("a record under %s cannot be read", strings.SplitAfter(key, "/")[0]))
}

// Damaged is the error for a store whose records cannot be read.
func Damaged(cause error) error {
	return memory.Errorf(memory.ErrDamaged, "the store is damaged and was left as it is; `backstory restore` goes back to a snapshot (%s)", firstLine(cause))
}
