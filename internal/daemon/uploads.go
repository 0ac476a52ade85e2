package daemon

import (
	"crypto/rand"
	"io"
	"sync"
	"time"

	"backstory/internal/extract"
	"backstory/internal/importer"
	"backstory/internal/memory"
	"backstory/internal/spool"
)

const (
	// uploadPatience is how long an upload waits for its next part, or its use.
	uploadPatience = 2 * time.Minute
	maxUploads     = 32
)

// uploads gathers files that arrive in parts.
type uploads struct {
	mu    sync.Mutex
	files map[string]*upload
}

type upload struct {
	*spool.File
	expiry *time.Timer
}

var errNoUpload = memory.Errorf(memory.ErrNotFound, "the upload has expired or was already used: send the file again")

// add appends a part. An empty id starts a new file, which is spooled in dir.
func (u *uploads) add(dir, id string, offset int, part []byte) (string, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	file := u.files[id]
	switch {
	case file != nil:
	case id != "":
		return "", errNoUpload
	case len(u.files) >= maxUploads:
		return "", memory.Errorf(memory.ErrTooLarge, "too many large files are being sent at once: try again when the others are done")
	default:
		id = rand.Text()
		file = &upload{File: spool.New(dir)}
	}
	if int64(offset) != file.Size() {
		return "", memory.Errorf(memory.ErrInvalid, "offset must be %d, the bytes sent so far, not %d", file.Size(), offset)
	}
	err := importer.CheckSize(file.Size() + int64(len(part)))
	if err == nil {
		_, err = file.Write(part)
	}
	if err != nil {
		delete(u.files, id)
		file.Close()
		return "", err
	}
	u.keep(id, file)
	return id, nil
}

// keep holds a file for another while. The caller holds mu.
func (u *uploads) keep(id string, file *upload) {
	if file.expiry != nil {
		file.expiry.Reset(uploadPatience)
		return
	}
	if u.files == nil {
		u.files = map[string]*upload{}
	}
	u.files[id] = file
	file.expiry = time.AfterFunc(uploadPatience, func() {
		if abandoned, err := u.open(id); err == nil {
			abandoned.Close()
		}
	})
}

// open ends an upload and returns its file, which the caller closes.
func (u *uploads) open(id string) (*spool.File, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	file := u.files[id]
	if file == nil {
		return nil, errNoUpload
	}
	delete(u.files, id)
	file.expiry.Stop()
	return file.File, nil
}

// take ends the upload of a document and returns its bytes.
func (u *uploads) take(id string) ([]byte, error) {
	file, err := u.open(id)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size() > extract.MaxFileBytes {
		return nil, memory.Errorf(memory.ErrTooLarge, "a file holds up to %d MiB", extract.MaxFileBytes>>20)
	}
	data := make([]byte, file.Size())
	_, err = io.ReadFull(io.NewSectionReader(file, 0, file.Size()), data)
	return data, err
}
