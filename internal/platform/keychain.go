package platform

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/zalando/go-keyring"
)

const (
	keychainService = "Backstory"
	// keychainPatience leaves time to type a password into the system's prompt.
	keychainPatience = 40 * time.Second
)

// Keychain is the system's store of secrets, under our name.
type Keychain struct{}

// Exists reports whether there is a keychain to ask. On Linux that takes a
// desktop session's bus; without one the library would try to launch it.
func (Keychain) Exists() bool {
	if runtime.GOOS != "linux" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" {
		return true
	}
	_, err := os.Stat(fmt.Sprintf("/run/user/%d/bus", os.Getuid()))
	return err == nil
}

// Get returns a secret.
func (k Keychain) Get(name string) (string, error) {
	return k.ask(func() (string, error) { return keyring.Get(keychainService, name) })
}

// Set saves a secret.
func (k Keychain) Set(name, secret string) error {
	_, err := k.ask(func() (string, error) { return "", keyring.Set(keychainService, name, secret) })
	return err
}

// Delete removes a secret, if it is there.
func (k Keychain) Delete(name string) error {
	_, err := k.ask(func() (string, error) { return "", keyring.Delete(keychainService, name) })
	if errors.Is(err, keyring.ErrNotFound) {
		return nil
	}
	return err
}

func (k Keychain) ask(question func() (string, error)) (string, error) {
	if !k.Exists() {
		return "", errors.New("there is no desktop session to ask")
	}
	var secret string
	answered := make(chan error, 1)
	go func() {
		var err error
		secret, err = question()
		answered <- err
	}()
	select {
	case err := <-answered:
		return secret, err
	case <-time.After(keychainPatience):
		return "", fmt.Errorf("it did not answer in %s", keychainPatience)
	}
}
