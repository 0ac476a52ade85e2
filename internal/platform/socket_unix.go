//go:build linux || darwin

package platform

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
)

// maxSocketPath is under macOS's limit of 104 bytes.
const maxSocketPath = 100

func (h Home) socket() string {
	if path := filepath.Join(h.canonical().runDir(), "socket"); len(path) <= maxSocketPath {
		return path
	}
	return fmt.Sprintf("/tmp/backstory-%d/%s", os.Getuid(), h.digest())
}

// Listen opens the daemon's socket, which accepts this user alone. Only the
// holder of the lock may call it, since it replaces any earlier socket.
func (h Home) Listen() (net.Listener, error) {
	path := h.socket()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("create the socket's folder: %w", err)
	}
	// This also fails if another user made the folder first.
	if err := os.Chmod(filepath.Dir(path), 0o700); err != nil {
		return nil, fmt.Errorf("make the socket's folder private: %w", err)
	}
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("remove the old socket: %w", err)
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	return ownListener{listener}, nil
}

// Dial connects to a daemon that runs as this user.
func (h Home) Dial() (net.Conn, error) {
	conn, err := net.Dial("unix", h.socket())
	if err != nil {
		return nil, err
	}
	if err := checkPeer(conn); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

type ownListener struct{ net.Listener }

func (l ownListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if err = checkPeer(conn); err == nil {
			return conn, nil
		}
		slog.Warn("refused a connection", "cause", err)
		conn.Close()
	}
}

func checkPeer(conn net.Conn) error {
	raw, err := conn.(*net.UnixConn).SyscallConn()
	if err != nil {
		return err
	}
	var uid uint32
	var peerErr error
	if err := raw.Control(func(fd uintptr) { uid, peerErr = peerUser(int(fd)) }); err != nil || peerErr != nil {
		return fmt.Errorf("identify the socket's other end: %w", errors.Join(err, peerErr))
	}
	if int(uid) != os.Getuid() {
		return fmt.Errorf("the socket's other end belongs to another user (%d)", uid)
	}
	return nil
}
