package extract

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"time"

	"backstory/internal/memory"
)

// PDFChildArg is the only argument of a process that must call RunPDFChild.
const PDFChildArg = "__pdf-child"

// The caps on the process that reads a PDF. Passing one is memory.ErrTooLarge.
const (
	maxPDFTime     = 5 * time.Minute
	maxPDFPageTime = 90 * time.Second // the first page's includes compiling PDFium once
	maxPDFMemory   = 1 << 30          // of the PDFium module
)

// pdfChildren bounds how many children, each with its own memory, run at once.
var pdfChildren = make(chan struct{}, 2)

// pdfReply is the child's answer, as JSON. Before it the child writes one line
// break for each page that it finishes, as a sign of life.
type pdfReply struct {
	Document Document
	Kind     string // the text of one of pdfErrorKinds, if the PDF is refused
	Message  string
}

var pdfErrorKinds = []error{
	memory.ErrNoText, memory.ErrPassword, memory.ErrDamaged, memory.ErrUnsupported, memory.ErrTooLarge, memory.ErrUnavailable,
}

func pdf(ctx context.Context, data []byte) (Document, error) {
	if len(data) > maxPDFBytes {
		return Document{}, tooLarge("PDF", maxPDFBytes)
	}
	select {
	case pdfChildren <- struct{}{}:
		defer func() { <-pdfChildren }()
	case <-ctx.Done():
		return Document{}, ctx.Err()
	}
	return askPDFChild(ctx, data, maxPDFPageTime)
}

func askPDFChild(parent context.Context, data []byte, pageTime time.Duration) (Document, error) {
	self, err := os.Executable()
	if err != nil {
		return Document{}, memory.Errorf(memory.ErrUnavailable, "cannot find Backstory's own program to read the PDF: %w", err)
	}
	ctx, stop := context.WithTimeout(parent, maxPDFTime)
	defer stop()
	output := &watchedOutput{stall: time.AfterFunc(pageTime, stop), patience: pageTime}
	defer output.stall.Stop()

	child := exec.CommandContext(ctx, self, PDFChildArg)
	child.Stdin, child.Stdout, child.SysProcAttr = bytes.NewReader(data), output, childAttributes()
	err = child.Run()

	var reply pdfReply
	var exit *exec.ExitError
	switch {
	case err == nil && json.Unmarshal(output.data, &reply) == nil:
		return reply.result()
	case parent.Err() != nil:
		return Document{}, parent.Err()
	case ctx.Err() != nil:
		return Document{}, memory.Errorf(memory.ErrTooLarge, "the PDF takes too long to read; split it into smaller parts")
	case errors.As(err, &exit):
		return Document{}, memory.Errorf(memory.ErrDamaged, "the PDF reader stopped on this file (%w); it may be damaged", err)
	case err != nil:
		return Document{}, memory.Errorf(memory.ErrUnavailable, "cannot start the PDF reader: %w", err)
	}
	return Document{}, memory.Errorf(memory.ErrUnavailable, "the PDF reader gave no answer")
}

func (r pdfReply) result() (Document, error) {
	for _, kind := range pdfErrorKinds {
		if r.Kind == kind.Error() {
			return Document{}, memory.Errorf(kind, "%s", r.Message)
		}
	}
	return r.Document, nil
}

// watchedOutput collects the child's output, and puts off the stall timer for as
// long as output keeps coming.
type watchedOutput struct {
	data     []byte
	stall    *time.Timer
	patience time.Duration
}

func (w *watchedOutput) Write(p []byte) (int, error) {
	w.stall.Reset(w.patience)
	w.data = append(w.data, p...)
	return len(p), nil
}
