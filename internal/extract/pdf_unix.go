//go:build unix

package extract

import "syscall"

func childAttributes() *syscall.SysProcAttr { return nil }

// limitOwnTime has the system end this process even if its parent, which
// enforces the time caps, has died. A stricter limit already in force stays.
func limitOwnTime() {
	const seconds = 2 * int64(maxPDFTime) / 1e9
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: uint64(seconds), Max: uint64(seconds)})
}

// reserve returns zeroed memory that costs nothing until it is written.
func reserve(size int) []byte {
	reserved, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return make([]byte, size)
	}
	return reserved
}
