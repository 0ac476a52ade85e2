package daemon

import (
	"crypto/rand"
	"sync"
	"time"

	"backstory/internal/extract"
	"backstory/internal/memory"
)

const (
	uploadLifetime = 5 * time.Minute
	// maxUploadBytes bounds all unfinished uploads together.
	maxUploadBytes = 2 * extract.MaxFileBytes
)

// uploads gathers files that arrive in parts. They stay in memory, so that
// nothing the user did not finish saving reaches the disk.
type uploads struct {
	mu    sync.Mutex
	files map[string][]byte
}

var errNoUpload = memory.Errorf(memory.ErrNotFound, "the upload has expired or was already used: send the file again")

// add appends a part, and starts a new file for an empty id.
func (u *uploads) add(id string, offset int, part []byte) (string, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	file, known := u.files[id]
	held := len(part)
	for _, other := range u.files {
		held += len(other)
	}
	switch {
	case id != "" && !known:
		return "", errNoUpload
	case offset != len(file):
		return "", memory.Errorf(memory.ErrInvalid, "offset must be %d, the bytes sent so far, not %d", len(file), offset)
	case len(file)+len(part) > extract.MaxFileBytes:
		delete(u.files, id)
		return "", memory.Errorf(memory.ErrTooLarge, "a file holds up to %d MiB", extract.MaxFileBytes>>20)
	case held > maxUploadBytes:
		return "", memory.Errorf(memory.ErrTooLarge, "too many large files are being sent at once: try again when the others are done")
	case id == "":
		id = rand.Text()
		time.AfterFunc(uploadLifetime, func() { _, _ = u.take(id) })
	}
	if u.files == nil {
		u.files = map[string][]byte{}
	}
	u.files[id] = append(file, part...)
	return id, nil
}

// take ends an upload and returns its file.
func (u *uploads) take(id string) ([]byte, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	file, known := u.files[id]
	if !known {
		return nil, errNoUpload
	}
	delete(u.files, id)
	if file == nil {
		file = []byte{}
	}
	return file, nil
}
