package doctor

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"backstory/installer"
	"backstory/internal/platform"
	"backstory/internal/wire"
	"backstory/manifests"
)

// patience covers a daemon's start on a busy machine.
const patience = time.Minute

// hostAnswer is a host's reply to a request for its status.
type hostAnswer struct {
	wire.Reply
	wire.StatusReply
	manifest manifests.Manifest
}

// roundTrip returns the answer too, if the host gave one.
func roundTrip(ctx context.Context, manifest manifests.Manifest) (Check, *hostAnswer) {
	started := time.Now()
	answer, err := ask(ctx, manifest)
	switch {
	case err != nil:
		return Check{Status: Failed, Detail: fmt.Sprintf("Started as a browser would, %s %v.", manifest.Path, err), Fix: installer.InstallAgain}, nil
	case answer.Success && answer.Version != platform.Version:
		return Check{
			Status: Warning, Fix: "Run `install` with the copy that you want to keep.",
			Detail: fmt.Sprintf("The browser reaches version %s, and this program is version %s.", answer.Version, platform.Version),
		}, answer
	}
	return Check{Status: OK, Detail: fmt.Sprintf("the host answered in %d ms", time.Since(started).Milliseconds())}, answer
}

// ask starts the manifest's program with a browser's argument and working
// folder. Its error completes a sentence that begins with the program's path.
func ask(ctx context.Context, manifest manifests.Manifest) (*hostAnswer, error) {
	request, err := wire.Encode(wire.Request{ID: "1", Action: wire.GetStatus.Name}, wire.None{})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var complaints bytes.Buffer
	host := exec.CommandContext(ctx, manifest.Path, manifest.AllowedOrigins[0])
	host.Dir, host.Stderr, host.WaitDelay = filepath.Dir(manifest.Path), &complaints, time.Second
	in, inErr := host.StdinPipe()
	out, outErr := host.StdoutPipe()
	if err := errors.Join(inErr, outErr, host.Start()); err != nil {
		return nil, fmt.Errorf("does not run: %w", err)
	}
	// A child of the host may hold the pipe open after the host is killed.
	context.AfterFunc(ctx, func() { out.Close() })

	// A host that has already quit fails the write; the read tells more.
	_ = wire.NewFrameWriter(in).Write(request)
	answer := &hostAnswer{manifest: manifest}
	err = readAnswer(out, answer)
	expired := ctx.Err()
	in.Close()
	defer time.AfterFunc(2*time.Second, cancel).Stop() // a browser waits no longer
	exit := host.Wait()

	switch {
	case err == nil:
		return answer, nil
	case expired != nil:
		return nil, fmt.Errorf("did not answer: %w", expired)
	case errors.Is(err, io.EOF):
		cause, _, _ := strings.Cut(strings.TrimSpace(complaints.String()), "\n")
		return nil, fmt.Errorf("quit without answering (%.300s)", cmp.Or(cause, fmt.Sprint(cmp.Or(exit, errors.New("no reason given")))))
	}
	return nil, err
}

// readAnswer refuses what a browser would, and does not wait for the rest of
// a "frame" whose length is really a line of text.
func readAnswer(out io.Reader, answer *hostAnswer) error {
	errStray := errors.New("wrote something other than a reply")
	var header [4]byte
	if n, err := io.ReadFull(out, header[:]); n == 0 {
		return err
	} else if err != nil || binary.NativeEndian.Uint32(header[:]) > wire.MaxReply {
		return errStray
	}
	body, err := wire.ReadFrame(io.MultiReader(bytes.NewReader(header[:]), out))
	if err != nil || json.Unmarshal(body, answer) != nil || answer.ID != "1" {
		return errStray
	}
	return nil
}
