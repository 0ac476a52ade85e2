package platform

import (
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

func (h Home) pipe() string { return `\\.\pipe\backstory-` + h.digest() }

func currentUser() (*windows.SID, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, fmt.Errorf("identify this user: %w", err)
	}
	return user.User.Sid, nil
}

// Listen opens the daemon's pipe, which accepts this user alone.
func (h Home) Listen() (net.Listener, error) {
	user, err := currentUser()
	if err != nil {
		return nil, err
	}
	// Without buffers, every write would wait for the other end to read, as a socket's does not.
	const bufferBytes = 64 << 10
	return winio.ListenPipe(h.pipe(), &winio.PipeConfig{
		SecurityDescriptor: fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user),
		InputBufferSize:    bufferBytes, OutputBufferSize: bufferBytes,
	})
}

// Dial connects to a daemon that runs as this user.
func (h Home) Dial() (net.Conn, error) {
	timeout := 2 * time.Second
	conn, err := winio.DialPipe(h.pipe(), &timeout)
	if err != nil {
		return nil, err
	}
	if err := checkOwner(conn); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// checkOwner guards against another user who took the pipe's name first.
func checkOwner(conn net.Conn) error {
	user, err := currentUser()
	if err != nil {
		return err
	}
	handle := windows.Handle(conn.(interface{ Fd() uintptr }).Fd())
	descriptor, err := windows.GetSecurityInfo(handle, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return fmt.Errorf("identify the pipe's owner: %w", err)
	}
	if owner, _, err := descriptor.Owner(); err != nil || !owner.Equals(user) {
		return errors.New("the pipe belongs to another user")
	}
	return nil
}
