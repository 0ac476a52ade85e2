//go:build linux || darwin

package platform

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Detach makes cmd outlive the browser or terminal that starts it.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// Running reports whether a process is alive.
func Running(pid int) bool {
	if syscall.Kill(pid, 0) != nil {
		return false
	}
	// In a container, nobody may ever collect an exited daemon.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return !bytes.Contains(status, []byte("State:\tZ")) || !bytes.Contains(status, []byte("Threads:\t1\n"))
}
