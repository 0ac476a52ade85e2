//go:build unix

package platform

import "golang.org/x/sys/unix"

// FreeSpace returns the bytes that this user may still write beside dir.
func FreeSpace(dir string) (uint64, error) {
	var stat unix.Statfs_t
	err := unix.Statfs(dir, &stat)
	return stat.Bavail * uint64(stat.Bsize), err
}
