// Package client owns the way to the daemon: starting it on demand, replacing
// an older one, relaying a browser's frames, and typed calls for commands.
package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"backstory/internal/platform"
	"backstory/internal/wire"
)

const (
	// DaemonArg makes the binary run as the daemon.
	DaemonArg = "daemon"

	startTimeout = 60 * time.Second
	pollInterval = 5 * time.Millisecond
	maxLogBytes  = 1 << 20
)

// greet connects to a running daemon and reads its first frame.
func greet(home platform.Home) (net.Conn, wire.Hello, error) {
	var hello wire.Hello
	conn, err := home.Dial()
	if err != nil {
		return nil, hello, err
	}
	_ = conn.SetReadDeadline(time.Now().Add(10 * time.Second))
	body, err := wire.ReadFrame(conn)
	if err == nil {
		err = json.Unmarshal(body, &hello)
	}
	if err != nil {
		conn.Close()
		return nil, hello, fmt.Errorf("greet the daemon: %w", err)
	}
	_ = conn.SetReadDeadline(time.Time{})
	return conn, hello, nil
}

// connect returns a connection to a daemon of this version or a newer one,
// starting one if need be.
func connect(home platform.Home) (net.Conn, error) {
	var exited <-chan error
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(pollInterval) {
		conn, hello, err := greet(home)
		if err == nil && semver.Compare("v"+hello.Version, "v"+platform.Version) >= 0 {
			return conn, nil
		}
		if err == nil {
			err = errors.Join(fmt.Errorf("version %s is still running", hello.Version), stop(conn, hello.PID))
		}
		if time.Now().After(deadline) {
			return nil, fmt.Errorf("the daemon does not answer (its log is %s): %w", home.Log(), err)
		}
		if exited == nil {
			if exited, err = startDaemon(home); err != nil {
				return nil, err
			}
		}
		select {
		case err := <-exited:
			if err != nil {
				return nil, err
			}
			exited = nil // it gave way to another daemon, which may have left since
		default:
		}
	}
}

// startDaemon runs this binary as the daemon, and reports its exit. The daemon
// never gets our stdout, which the browser watches to learn of the host's end.
func startDaemon(home platform.Home) (<-chan error, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("find the backstory program: %w", err)
	}
	if err := home.Create(); err != nil {
		return nil, err
	}
	if info, err := os.Stat(home.Log()); err == nil && info.Size() > maxLogBytes {
		_ = os.Rename(home.Log(), home.Log()+".1")
	}
	log, err := os.OpenFile(home.Log(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("open the daemon's log: %w", err)
	}
	defer log.Close()

	cmd := exec.Command(self, DaemonArg)
	cmd.Dir, cmd.Stderr = home.Dir, log
	cmd.Env = absolutePaths(os.Environ())
	platform.Detach(cmd)
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("start the daemon: %w", err)
	}
	exited := make(chan error, 1)
	go func() {
		err := cmd.Wait()
		if err != nil {
			err = explainExit(home, err)
		}
		exited <- err
	}()
	return exited, nil
}

// absolutePaths keeps our folder variables true in the daemon's working folder.
func absolutePaths(env []string) []string {
	for _, name := range []string{"BACKSTORY_HOME", "BACKSTORY_CACHE"} {
		if dir := os.Getenv(name); dir != "" {
			if dir, err := filepath.Abs(dir); err == nil {
				env = append(env, name+"="+dir)
			}
		}
	}
	return env
}

// explainExit takes the cause from the daemon's last words.
func explainExit(home platform.Home, exit error) error {
	log, _ := os.ReadFile(home.Log())
	lines := strings.Split(strings.TrimSpace(string(log)), "\n")
	if cause, ok := strings.CutPrefix(lines[len(lines)-1], "backstory: "); ok {
		return fmt.Errorf("the daemon could not start: %s", cause)
	}
	return fmt.Errorf("the daemon could not start (%w): see %s", exit, home.Log())
}
