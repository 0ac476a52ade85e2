package hosttest

import (
	"fmt"
	"os"
	"strings"
)

// Megabytes returns one of Linux's memory figures for a process, such as VmRSS
// or VmHWM, and 0 on other systems.
func Megabytes(pid int, figure string) (megabytes int) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(status), figure+":")
	var kibibytes int
	_, _ = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6
}
