package platform

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// Allocate makes a file that really takes up size bytes.
func Allocate(path string, size int64) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if err = unix.Fallocate(int(file.Fd()), 0, 0, size); errors.Is(err, errors.ErrUnsupported) {
		_, err = file.Write(make([]byte, size))
	}
	return errors.Join(err, file.Close())
}
