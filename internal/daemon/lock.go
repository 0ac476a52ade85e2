package daemon

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gofrs/flock"

	"backstory/internal/client"
	"backstory/internal/platform"
)

// lockTimeout covers an earlier daemon that is still closing its library.
const lockTimeout = 45 * time.Second

// acquire waits for the library's lock. Between tries it calls giveUp, and
// returns no lock if that says so.
func acquire(ctx context.Context, home platform.Home, giveUp func() bool) (*flock.Flock, error) {
	if err := home.Create(); err != nil {
		return nil, err
	}
	lock := flock.New(home.Lock())
	for deadline := time.Now().Add(lockTimeout); ; time.Sleep(10 * time.Millisecond) {
		switch held, err := lock.TryLock(); {
		case held:
			return lock, nil
		case err != nil || ctx.Err() != nil || giveUp():
			return nil, cmp.Or(err, ctx.Err())
		case time.Now().After(deadline):
			return nil, fmt.Errorf("another process holds %s and does not answer: end it, then try again", home.Lock())
		}
	}
}

// Exclude stops the daemon, and keeps it from starting while work changes the
// library's files.
func Exclude(ctx context.Context, home platform.Home, work func() error) error {
	var stopErr error
	lock, err := acquire(ctx, home, func() bool {
		_, stopErr = client.Stop(home)
		return stopErr != nil
	})
	if lock == nil {
		return cmp.Or(err, stopErr)
	}
	defer lock.Close()
	return work()
}
