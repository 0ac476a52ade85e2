package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"backstory/internal/memory"
)

// Chrome's limits on a frame's body. It closes the port on a longer reply.
const (
	MaxRequest = 64 << 20
	MaxReply   = 1 << 20
)

// ReadFrame returns the next frame's body, or io.EOF between frames. A body
// over MaxRequest is skipped and reported as memory.ErrTooLarge, after which
// the stream is still in step.
func ReadFrame(r io.Reader) ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	size := int64(binary.NativeEndian.Uint32(header[:]))
	if size > MaxRequest {
		if _, err := io.CopyN(io.Discard, r, size); err != nil {
			return nil, cutShort(size, err)
		}
		return nil, memory.Errorf(memory.ErrTooLarge, "a request holds up to 64 MiB, and this one has %d bytes", size)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return nil, cutShort(size, err)
	}
	return body, nil
}

func cutShort(size int64, err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("read a frame of %d bytes: %w", size, err)
}

// FrameWriter writes whole frames, from any number of goroutines.
type FrameWriter struct {
	mu sync.Mutex
	w  io.Writer
}

// NewFrameWriter returns a FrameWriter on w.
func NewFrameWriter(w io.Writer) *FrameWriter { return &FrameWriter{w: w} }

// Write sends body as one frame.
func (f *FrameWriter) Write(body []byte) error {
	header := binary.NativeEndian.AppendUint32(nil, uint32(len(body)))
	f.mu.Lock()
	defer f.mu.Unlock()
	// One write wakes the reader once; a large body is not worth the copy.
	if len(body) <= 64<<10 {
		_, err := f.w.Write(append(header, body...))
		return err
	}
	if _, err := f.w.Write(header); err != nil {
		return err
	}
	_, err := f.w.Write(body)
	return err
}
