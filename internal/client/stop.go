package client

import (
	"fmt"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"backstory/internal/platform"
	"backstory/internal/wire"
)

const stopTimeout = 60 * time.Second

// Stop ends the library's daemon, and returns once it has exited. It reports
// whether one was running. One that is opening or closing the library does not
// listen, and is known by its lock.
func Stop(home platform.Home) (wasRunning bool, _ error) {
	for deadline := time.Now().Add(stopTimeout); ; time.Sleep(pollInterval) {
		conn, hello, err := greet(home)
		switch {
		case err == nil:
			return true, stop(conn, hello.PID)
		case !locked(home):
			return wasRunning, nil
		case time.Now().After(deadline):
			return true, fmt.Errorf("a process holds %s and does not answer: end it, then try again", home.Lock())
		}
		wasRunning = true
	}
}

func locked(home platform.Home) bool {
	lock := flock.New(home.Lock(), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return !free && err == nil
}

func stop(conn net.Conn, pid int) error {
	defer conn.Close()
	body, err := wire.Marshal(wire.Request{ID: "0", Action: wire.Stop.Name})
	if err != nil {
		return err
	}
	_ = wire.NewFrameWriter(conn).Write(body) // fails only if it is leaving already
	for deadline := time.Now().Add(stopTimeout); platform.Running(pid); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return fmt.Errorf("the daemon (process %d) has not exited after %s", pid, stopTimeout)
		}
	}
	return nil
}
