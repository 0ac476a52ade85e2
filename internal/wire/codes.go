package wire

import (
	"context"
	"errors"

	"backstory/internal/memory"
)

// Code is the stable name of a failure. Codes are added, never changed.
type Code string

// The failure codes.
const (
	BadFrame      Code = "bad_frame"
	UnknownAction Code = "unknown_action"
	InvalidParams Code = "invalid_params"
	NotFound      Code = "not_found"
	TooLarge      Code = "too_large"
	Duplicate     Code = "duplicate"
	StaleCursor   Code = "stale_cursor"
	Unavailable   Code = "unavailable"
	DiskFull      Code = "disk_full"
	Skipped       Code = "skipped"
	NoText        Code = "no_text"
	Password      Code = "password"
	Damaged       Code = "damaged"
	Unsupported   Code = "unsupported"
	Cancelled     Code = "cancelled"
	DaemonFailed  Code = "daemon_failed"
	DaemonDied    Code = "daemon_died"
	Internal      Code = "internal"
)

// Values lists the codes.
func (Code) Values() []Code {
	return []Code{
		BadFrame, UnknownAction, InvalidParams, NotFound, TooLarge, Duplicate, StaleCursor, Unavailable,
		DiskFull, Skipped, NoText, Password, Damaged, Unsupported, Cancelled, DaemonFailed, DaemonDied, Internal,
	}
}

// Failure is an error as the protocol carries it.
type Failure struct {
	Code    Code   `json:"code"`
	Message string `json:"error"`
}

func (f *Failure) Error() string { return f.Message }

var codesByKind = []struct {
	kind error
	code Code
}{
	{memory.ErrInvalid, InvalidParams},
	{memory.ErrNotFound, NotFound},
	{memory.ErrTooLarge, TooLarge},
	{memory.ErrDuplicate, Duplicate},
	{memory.ErrUnavailable, Unavailable},
	{memory.ErrDiskFull, DiskFull},
	{memory.ErrSkipped, Skipped},
	{memory.ErrNoText, NoText},
	{memory.ErrPassword, Password},
	{memory.ErrDamaged, Damaged},
	{memory.ErrUnsupported, Unsupported},
	{context.Canceled, Cancelled},
}

// AsFailure translates any error into its protocol form.
func AsFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	for _, entry := range codesByKind {
		if errors.Is(err, entry.kind) {
			return &Failure{entry.code, err.Error()}
		}
	}
	return &Failure{Internal, err.Error()}
}
