package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"backstory/internal/memory"
)

const (
	defaultEndpoint = "https://huggingface.co"
	lockPoll        = 100 * time.Millisecond
)

var errStalled = errors.New("the server stopped sending")

// Fetch downloads a model into the cache from Hugging Face, or from the mirror
// that HF_ENDPOINT names. It keeps intact files without using the network,
// replaces damaged ones, and resumes an interrupted download. Callers in any
// number of processes take turns. progress, which may be nil, is called on the
// caller's goroutine while there is something to download.
func Fetch(ctx context.Context, spec Spec, progress func(done, total int64)) error {
	if progress == nil {
		progress = func(int64, int64) {}
	}
	d := download{
		spec:     spec,
		endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), defaultEndpoint), "/"),
		patience: 2 * time.Minute,
		progress: progress,
	}
	return d.run(ctx)
}

type download struct {
	spec     Spec
	endpoint string
	patience time.Duration // how long the server may stay silent
	progress func(done, total int64)
	finished int64 // bytes in the files that are complete
}

func (d *download) run(ctx context.Context) error {
	dir, err := d.spec.Dir()
	if err != nil {
		return err
	}
	if d.spec.Tokenizer.Matches(d.spec.Tokenizer.in(dir)) && d.spec.Weights.Matches(d.spec.Weights.in(dir)) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return memory.Errorf(memory.ErrUnavailable, "cannot make the model's folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return memory.Errorf(memory.ErrUnavailable, "cannot lock the model's folder: %w", err)
	}
	defer lock.Close()

	for _, file := range []File{d.spec.Tokenizer, d.spec.Weights} {
		if target := file.in(dir); !file.Matches(target) {
			if err := d.fetchFile(ctx, file, target); err != nil {
				return memory.Errorf(memory.ErrUnavailable, "cannot download %s of %s: %w", file.Path, d.spec.ID, err)
			}
		}
		d.finished += file.Size
		d.progress(d.finished, d.spec.Bytes())
	}
	return nil
}

// fetchFile gives the file its name only once its checksum is right.
func (d *download) fetchFile(ctx context.Context, file File, target string) error {
	part := target + ".part"
	inherited := fileSize(part) > 0
	if err := d.complete(ctx, file, part); err != nil {
		return err
	}
	if file.Matches(part) {
		return os.Rename(part, target)
	}
	if err := os.Remove(part); err != nil {
		return err
	}
	if inherited { // the fault may lie in the bytes of an earlier attempt
		return d.fetchFile(ctx, file, target)
	}
	return memory.Errorf(memory.ErrDamaged, "the file has the wrong checksum and was discarded; a proxy or mirror may be altering it")
}

// complete fills part to the file's size, asking again after a break for as
// long as each request gets further.
func (d *download) complete(ctx context.Context, file File, part string) error {
	for have := max(fileSize(part), 0); have < file.Size; {
		err := d.request(ctx, file, part, have)
		now := fileSize(part)
		if now <= have || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err, errors.New("the server's copy is too short; a proxy or mirror may be altering it"))
		}
		have = now
	}
	return nil
}

// request writes the bytes from offset onward to part.
func (d *download) request(ctx context.Context, file File, part string, offset int64) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.patience, func() { cancel(errStalled) })
	defer watchdog.Stop()

	address := fmt.Sprintf("%s/%s/resolve/%s/%s", d.endpoint, d.spec.ID, d.spec.Revision, file.Path)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return fmt.Errorf("HF_ENDPOINT is not a web address: %w", withoutAddress(err))
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("%w; check the connection to %s and try again", withoutAddress(err), request.URL.Host)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // the whole file, whatever was asked
		offset = 0
	default:
		return fmt.Errorf("%s answered %s; try later, or name a mirror in HF_ENDPOINT", request.URL.Host, response.Status)
	}

	out, err := os.OpenFile(part, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	done := d.finished + offset
	meter := meter(func(n int) {
		watchdog.Reset(d.patience)
		done += int64(n)
		d.progress(done, d.spec.Bytes())
	})
	_, err = io.Copy(io.MultiWriter(io.NewOffsetWriter(out, offset), meter), io.LimitReader(response.Body, file.Size-offset))
	if err = errors.Join(err, out.Close()); err != nil {
		return fmt.Errorf("%w; the next try will resume from here", err)
	}
	return nil
}

// withoutAddress drops the URL from an error: a redirect's is long and signed.
func withoutAddress(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// A meter is a writer that only reports how much it was given.
type meter func(n int)

func (m meter) Write(p []byte) (int, error) {
	m(len(p))
	return len(p), nil
}
