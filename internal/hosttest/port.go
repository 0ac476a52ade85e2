package hosttest

import (
	"encoding/json"
	"os"

	"backstory/internal/client"
	"backstory/internal/wire"
)

// Port is a relay that a test writes frames to itself.
type Port struct {
	*client.Port
	Process *os.Process
	host    *Host
}

// Open starts a relay with the argument that a browser passes.
func (h *Host) Open() *Port {
	h.Helper()
	cmd := h.Command("chrome-extension://abcdefghijklmnopabcdefghijklmnop/")
	port, err := client.StartPort(cmd)
	h.Must(err)
	h.Cleanup(func() { _ = port.Close() })
	return &Port{port, cmd.Process, h}
}

// Send writes one frame.
func (p *Port) Send(body string) {
	p.host.Helper()
	p.host.Must(wire.NewFrameWriter(p).Write([]byte(body)))
}

// Receive reads one frame, which must be a JSON object that Chrome would accept.
func (p *Port) Receive() (reply map[string]any) {
	p.host.Helper()
	body, err := wire.ReadFrame(p)
	p.host.Must(err)
	if len(body) > wire.MaxReply {
		p.host.Fatalf("a reply of %d bytes", len(body))
	}
	p.host.Must(json.Unmarshal(body, &reply))
	return reply
}

// Ask sends a frame and reads the next one.
func (p *Port) Ask(body string) map[string]any {
	p.host.Helper()
	p.Send(body)
	return p.Receive()
}
