package wire

// The two frames below pass only between the daemon and its clients. Every
// release must read them as they are.

// Hello is the first frame that the daemon sends on a connection.
type Hello struct {
	Version string `json:"version"`
	PID     int    `json:"pid"`
}

// Goodbye is the last frame from a daemon that leaves in good order. It never
// started the requests that it has not answered, so they are safe to send again.
const Goodbye = `{"goodbye":true}`
