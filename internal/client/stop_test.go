package client

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"backstory/internal/platform"
)

func TestStopWaitsForADaemonThatHoldsTheLibraryButDoesNotListen(t *testing.T) {
	home := platform.Home{Dir: t.TempDir(), SelfContained: true}
	if wasRunning, err := Stop(home); wasRunning || err != nil {
		t.Fatalf("with no library: %v, %v", wasRunning, err)
	}
	if err := home.Create(); err != nil {
		t.Fatal(err)
	}
	lock := flock.New(home.Lock())
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	var closed atomic.Bool
	time.AfterFunc(50*time.Millisecond, func() {
		closed.Store(true)
		lock.Close()
	})
	if _, err := Stop(home); err != nil || !closed.Load() {
		t.Errorf("it returned %v before the library was closed", err)
	}
}
