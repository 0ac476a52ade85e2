package doctor

import (
	"fmt"
	"os"
	"path/filepath"

	"backstory/internal/platform"
)

// With less free space than these, saving is about to fail, or soon will.
const (
	diskFull = 128 << 20
	diskLow  = 1 << 30
)

func (d Doctor) disk() Check {
	// Before the first run, the folder that will hold the library stands for it.
	dir := d.Home.Dir
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	free, err := platform.FreeSpace(dir)
	if err != nil {
		return Check{Status: Warning, Detail: fmt.Sprintf("The free space at %s is unknown: %v.", dir, err), Fix: "Make sure that you can read that folder."}
	}
	return gradeDisk(free, d.Home.Dir)
}

func gradeDisk(free uint64, dir string) Check {
	if free >= diskLow {
		return Check{Status: OK, Detail: fmt.Sprintf("%.1f GB free", float64(free)/1e9)}
	}
	check := Check{Status: Warning, Detail: fmt.Sprintf("Only %d MB are free for %s.", free/1e6, dir), Fix: "Free some space on that disk."}
	if free < diskFull {
		check.Status = Failed
	}
	return check
}
