// Package throwaway gives the developer tools a temporary library, reached
// through the built program's native messaging frames as a browser reaches it.
package throwaway

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"time"

	"backstory/internal/client"
	"backstory/internal/memory"
	"backstory/internal/platform"
	"backstory/internal/wire"
)

// Library is a library in a temporary folder.
type Library struct {
	*client.Client
	Home platform.Home
	// Relay is the host process, once a request has started it.
	Relay *exec.Cmd
}

// With runs use on an empty library, which is removed afterwards.
func With(binary string, use func(*Library) error) error {
	dir, err := os.MkdirTemp("", "backstory-")
	if err != nil {
		return err
	}
	return errors.Join(In(binary, dir, use), os.RemoveAll(dir))
}

// In runs use on the library in dir, and then stops its daemon.
func In(binary, dir string, use func(*Library) error) error {
	library := &Library{Home: platform.Home{Dir: dir, SelfContained: true}}
	library.Client = client.DialThrough(library.Home, func() *exec.Cmd {
		library.Relay = exec.Command(binary, "host")
		library.Relay.Env, library.Relay.Stderr = append(os.Environ(), "BACKSTORY_HOME="+dir), os.Stderr
		return library.Relay
	})
	err := use(library)
	library.Close()
	_, stopErr := client.Stop(library.Home)
	return errors.Join(err, stopErr)
}

// Call makes a request.
func Call[Params, Reply any](l *Library, action wire.Action[Params, Reply], params Params) (Reply, error) {
	return client.Call(context.Background(), l.Client, action, params)
}

// AddGems saves facts without labels, and returns their ids by value.
func (l *Library) AddGems(values []string) (map[string]string, error) {
	ids := map[string]string{}
	for _, value := range values {
		saved, err := Call(l, wire.AddGem, wire.AddGemParams{Gem: memory.GemFields{Value: &value}})
		if err != nil {
			return nil, err
		}
		ids[value] = saved.Gem.ID
	}
	_, err := l.Settle()
	return ids, err
}

// Settle waits until the background work is done.
func (l *Library) Settle() (wire.StatusReply, error) {
	for ; ; time.Sleep(20 * time.Millisecond) {
		if status, err := Call(l, wire.GetStatus, wire.None{}); err != nil || status.Stats.PendingJobs == 0 {
			return status, err
		}
	}
}
