package store

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"backstory/internal/memory"
	"backstory/internal/platform"
)

// Badger writes through memory maps, where a full disk is a crash and not an
// error. So a write is refused while there is still room to finish the ones
// before it, and a reserve file is given up when another program takes the rest.
const (
	// MinFreeBytes is the room that must be left after a write that adds data.
	MinFreeBytes = 24 << 20
	reserveBytes = 12 << 20
	// minOpenBytes covers replaying a crash.
	minOpenBytes = 9 << 20
	// minDeleteBytes is the room that even a deletion needs.
	minDeleteBytes = 512 << 10
	reserveFile    = "RESERVE"
)

// room returns the free bytes beside dir, after giving up or restoring the reserve.
func room(dir string) (free int64) {
	path := filepath.Join(filepath.Dir(dir), reserveFile)
	free = freeSpace(dir)
	switch _, err := os.Stat(path); {
	case err == nil && free < reserveBytes:
		slog.Warn("the disk is full: giving up the reserve")
		_ = os.Remove(path)
		return freeSpace(dir)
	case err != nil && free > MinFreeBytes+2*reserveBytes:
		if err := platform.Allocate(path, reserveBytes); err != nil {
			slog.Warn("set space aside", "cause", errors.Join(err, os.Remove(path)))
		}
	}
	return free
}

// freeSpace assumes that there is room where the system cannot tell.
func freeSpace(dir string) int64 {
	free, err := platform.FreeSpace(dir)
	if err != nil {
		return 1 << 62
	}
	return int64(min(free, 1<<62))
}

// needRoom refuses a step that needs more bytes than are free.
func needRoom(dir string, bytes int64, step string) error {
	if free := room(dir); free < bytes {
		return memory.Errorf(memory.ErrDiskFull, "the disk that holds the library is nearly full (%s free), and until another %s is freed Backstory cannot %s",
			megabytes(free), megabytes(bytes-free+1<<20), step)
	}
	return nil
}

func megabytes(bytes int64) string { return fmt.Sprintf("%d MiB", bytes>>20) }
