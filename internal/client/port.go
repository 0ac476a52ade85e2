package client

import (
	"fmt"
	"io"
	"os/exec"
	"sync"
)

// Port is a running native messaging host: writes go to its standard input,
// and reads come from its standard output.
type Port struct {
	io.Reader
	io.Writer
	close func() error
}

// StartPort runs a host, as a browser would.
func StartPort(host *exec.Cmd) (*Port, error) {
	input, err := host.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := host.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := host.Start(); err != nil {
		return nil, fmt.Errorf("start the host: %w", err)
	}
	return &Port{output, input, sync.OnceValue(func() error {
		input.Close()
		output.Close()
		return host.Wait()
	})}, nil
}

// Close ends the host's input, and waits for it to exit.
func (p *Port) Close() error { return p.close() }
