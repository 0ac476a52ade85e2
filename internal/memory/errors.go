package memory

import (
	"errors"
	"fmt"
)

// The kinds of failure that a caller can act on. The daemon translates each
// into a stable protocol code.
var (
	ErrInvalid     = errors.New("invalid input")
	ErrNotFound    = errors.New("not found")
	ErrTooLarge    = errors.New("too large")
	ErrDuplicate   = errors.New("duplicate")
	ErrUnavailable = errors.New("unavailable")

	ErrDiskFull    = errors.New("disk full")
	ErrSkipped     = errors.New("skipped by a rule")
	ErrNoText      = errors.New("no text")
	ErrPassword    = errors.New("needs a password")
	ErrDamaged     = errors.New("damaged")
	ErrUnsupported = errors.New("unsupported format")
)

// Errorf returns an error that matches kind under errors.Is, and whose text is
// only the message, written for the user.
func Errorf(kind error, format string, args ...any) error {
	return &kindError{kind: kind, cause: fmt.Errorf(format, args...)}
}

type kindError struct{ kind, cause error }

func (e *kindError) Error() string   { return e.cause.Error() }
func (e *kindError) Unwrap() []error { return []error{e.kind, e.cause} }
