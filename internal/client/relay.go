package client

import (
	"bufio"
	"errors"
	"io"
	"runtime/debug"
	"time"

	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// lingerAfterInput is how long replies are awaited once the input has ended.
// A browser that closes the port does not wait; a script's pipe does.
const lingerAfterInput = 30 * time.Second

// trimAfter is the pause in replies after which spare memory is given back.
const trimAfter = time.Second

// Relay passes native messaging frames between a browser and the daemon, until
// the input ends. It writes nothing but frames to out.
func Relay(home platform.Home, in io.Reader, out io.Writer) error {
	frames := wire.NewFrameWriter(out)
	// The relay lives for hours, and would otherwise sit on its largest frame and
	// on all of the program that its start has read.
	trim := time.AfterFunc(0, func() {
		debug.FreeOSMemory()
		platform.ShedProgram()
	})
	defer trim.Stop()
	daemon := &forwarder{
		home:    home,
		connect: func() (io.ReadWriteCloser, error) { return connect(home) },
		// A failed write means that the browser has gone, and the input ends too.
		deliver: func(_ wire.Reply, body []byte) {
			_ = frames.Write(body)
			trim.Reset(trimAfter)
		},
	}
	defer daemon.close()
	defer awaitReplies(daemon)

	for input := bufio.NewReader(in); ; {
		var request wire.Request
		body, err := wire.ReadFrame(input)
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			request, err = wire.ParseRequest(body)
		case !errors.Is(err, memory.ErrTooLarge):
			return err
		}
		if err != nil {
			_ = frames.Write(wire.EncodeFailure(request.ID, err))
			continue
		}
		daemon.send(request.ID, body)
	}
}

func awaitReplies(daemon *forwarder) {
	answered := make(chan struct{})
	go func() {
		daemon.unanswered.Wait()
		close(answered)
	}()
	select {
	case <-answered:
	case <-time.After(lingerAfterInput):
	}
}
